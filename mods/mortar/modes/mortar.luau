--!strict
-- Tanks start unarmed, and race for the mortars that fall from the sky.

local options = { points = 10 }
local mode = { options = options, summary = "A deathmatch with mortars in the crates." }
local respawns: { [number]: number } = {}
local is_over = false

function mode.join(player: number)
	game.spawn_tank(player, { ammo = 0, shield = 3 })
end

function mode.leave(player: number)
	game.cancel(respawns[player])
end

local function drop()
	game.drop_crate("mortar")
	game.after(12 / math.max(#game.players(), 2), drop)
end

local function play_again()
	is_over = false
	for _, player in game.players() do
		game.set_score(player, 0)
	end
end

function mode.start()
	game.new_arena(#game.players())
	for _, player in game.players() do
		mode.join(player)
	end
	game.show("aim", { text = `Take a purple crate. First to {options.points} wins` })
	drop()
end

function mode.death(victim: number, killer: number?)
	respawns[victim] = game.after(3, function()
		mode.join(victim)
	end)
	if killer and killer ~= victim and not is_over then
		game.set_score(killer, game.score(killer) + 1)
		if game.score(killer) >= options.points then
			is_over = true
			game.announce({ title = `{game.name(killer)} wins!`, seconds = 4, is_result = true })
			game.finish_round()
			game.after(4, play_again)
		end
	end
end

return mode
