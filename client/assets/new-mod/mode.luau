--!strict
-- Everyone against everyone. Save this file while a match is running, and the mode starts afresh.

local supply = require("lib/supply")

-- A host can change these, with `--option points=5`.
local options = { points = 10 }
local mode = { options = options, summary = "Everyone against everyone." }
local respawns: { [number]: number } = {}
local is_over = false

function mode.join(player: number)
	game.cancel(respawns[player])
	game.spawn_tank(player, { shield = 3 })
end

function mode.leave(player: number)
	game.cancel(respawns[player])
end

function mode.start()
	is_over = false
	game.new_arena(#game.players())
	for _, player in game.players() do
		game.set_score(player, 0)
		mode.join(player)
	end
	game.show("aim", { text = `First to {options.points} wins` })
	supply.start(15, function()
		return #game.players()
	end)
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
			game.after(4, mode.start)
		end
	end
end

return mode
