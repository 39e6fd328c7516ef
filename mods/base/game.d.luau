-- The types of the `game` table, for editors and the type checker.

type Tank = {
	kind: string,
	weapon: string,
	health: number,
	ammo: number,
	position: vector,
	velocity: vector,
	forward: vector,
}

type TankOrder = {
	kind: string?,
	start: number?,
	at: vector?,
	near: vector?,
	facing: vector?,
	ammo: number?,
	hold: number?,
	shield: number?,
}

type Element = {
	text: string?,
	seconds: number?,
	share: number?,
	rows: { { string } }?,
	at: vector?,
	tank: number?,
	prop: number?,
	radius: number?,
	team: string?,
	player: number?,
}

declare game: {
	players: (team: string?) -> { number },
	name: (player: number) -> string,
	is_bot: (player: number) -> boolean,
	score: (player: number) -> number,
	set_score: (player: number, score: number) -> (),
	set_goal: (player: number, goal: { at: vector?, radius: number?, push: number? }?) -> (),

	team: (player: number) -> string?,
	wanted_team: (player: number) -> string?,
	set_team: (player: number, team: string?) -> (),
	team_score: (team: string) -> number,
	set_team_score: (team: string, score: number) -> (),
	set_friendly_fire: (is_on: boolean) -> (),

	tank: (player: number) -> Tank?,
	spawn_tank: (player: number, order: TankOrder?) -> (),
	remove_tank: (player: number) -> (),
	resupply: (player: number, amounts: { health: number?, ammo: number? }) -> (),
	set_weapon: (player: number, weapon: string) -> (),
	hold: (player: number, seconds: number) -> (),

	drop_crate: (kind: string, floor: vector?) -> (),
	spawn_prop: (kind: string, floor: vector) -> number,
	prop: (prop: number) -> { position: vector, velocity: vector, up: vector, is_guttered: boolean }?,
	reset_prop: (prop: number) -> (),
	remove_prop: (prop: number) -> (),
	spawn_item: (model: string, floor: vector, team: string?) -> number,
	item: (item: number) -> { position: vector, carrier: number? }?,
	give_item: (item: number, player: number) -> (),
	put_item: (item: number, floor: vector) -> (),
	remove_item: (item: number) -> (),
	add_zone: (centre: vector, radius: number) -> number,
	in_zone: (zone: number) -> { number },
	remove_zone: (zone: number) -> (),

	markers: (words: string) -> { vector },
	starts: () -> number,
	start: (number: number) -> vector,
	centre: () -> vector,
	ground: (point: vector) -> vector,
	open_ground: (point: vector) -> vector,
	cast_ray: (from: vector, to: vector, ignored: number?) -> { position: vector, surface: string?, player: number? }?,
	can_grow: () -> boolean,
	clear: () -> (),
	new_arena: (tanks: number) -> (),
	finish_round: () -> (),

	announce: (banner: { title: string?, detail: string?, seconds: number?, player: number?, is_result: boolean? }) -> (),
	show: (name: string, element: Element) -> (),
	hide: (name: string) -> (),
	effect: (name: string, point: vector, size: number?) -> (),
	sound: (name: string, point: vector?) -> (),

	time: () -> number,
	after: (seconds: number, callback: () -> ()) -> number,
	cancel: (timer: number?) -> (),
}
