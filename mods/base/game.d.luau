-- The types of the `game` table, for editors and the type checker.

declare game: {
	players: () -> { number },
	name: (player: number) -> string,
	score: (player: number) -> number,
	set_score: (player: number, score: number) -> (),
	announce: (banner: { title: string?, detail: string?, seconds: number?, player: number? }) -> (),

	tank: (player: number) -> { health: number, ammo: number, position: vector }?,
	spawn_tank: (player: number, order: { kind: string?, start: number?, hold: number?, shield: number? }?) -> (),
	remove_tank: (player: number) -> (),
	resupply: (player: number, amounts: { health: number?, ammo: number? }) -> (),

	spawn_prop: (kind: string, floor: vector) -> number,
	prop: (prop: number) -> { position: vector, is_guttered: boolean }?,
	reset_prop: (prop: number) -> (),
	remove_prop: (prop: number) -> (),

	markers: (words: string) -> { vector },
	can_grow: () -> boolean,
	drop_crate: (kind: string) -> (),
	starts: () -> number,
	clear: () -> (),
	new_arena: (tanks: number) -> (),
	finish_round: () -> (),

	after: (seconds: number, callback: () -> ()) -> number,
	cancel: (timer: number?) -> (),
}
