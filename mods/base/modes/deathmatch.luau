--!strict
-- Everyone against everyone, with respawns. A kill scores a point, and a self-kill costs one.

local supply = require("lib/supply")

local SECONDS_PER_CRATE = 24 -- for each tank
local SECONDS_PER_MISSILE = 4
local TRICKLE_LIMIT = 2
local COUNTDOWN = 2
local RESPAWN = 3
local SHIELD = 3
local MATCH_BREAK = 6
-- A crowd this many times what the arena was made for gets a larger one, once it stops growing.
local CROWDED = 1.75
local SETTLING = 3

local options = { points = 15 }
local mode = { options = options, summary = "Everyone against everyone, with respawns." }

local room = 0
local is_over = false
local respawns: { [number]: number } = {}
local regrowth: number? = nil

local function count_players(): number
	return #game.players()
end

local function enter_new_arena()
	game.cancel(regrowth)
	room = math.max(count_players(), 2)
	game.new_arena(room)
	for index, player in game.players() do
		game.cancel(respawns[player])
		local start = if index <= game.starts() then index else nil
		game.spawn_tank(player, { start = start, hold = COUNTDOWN, shield = COUNTDOWN + SHIELD })
	end
	supply.start(SECONDS_PER_CRATE, count_players)
end

local function start_match()
	is_over = false
	for _, player in game.players() do
		game.set_score(player, 0)
	end
	enter_new_arena()
	game.announce({ title = "Deathmatch", detail = `First to {options.points} wins`, seconds = COUNTDOWN })
end

local function win_match(winner: number)
	is_over = true
	game.finish_round()
	print(`{game.name(winner)} wins the match`)
	game.announce({ title = `{game.name(winner)} wins the match!`, seconds = MATCH_BREAK, is_result = true })
	game.after(MATCH_BREAK, start_match)
end

function mode.start()
	supply.trickle(SECONDS_PER_MISSILE, TRICKLE_LIMIT)
	start_match()
end

function mode.join(player: number)
	game.spawn_tank(player, { shield = SHIELD })
	if game.can_grow() and count_players() > CROWDED * room + 2 then
		game.cancel(regrowth)
		regrowth = game.after(SETTLING, function()
			enter_new_arena()
			game.announce({ title = "A larger arena", detail = "Scores carry over", seconds = COUNTDOWN })
		end)
	end
end

function mode.leave(player: number)
	game.cancel(respawns[player])
end

function mode.death(victim: number, killer: number?)
	respawns[victim] = game.after(RESPAWN, function()
		game.spawn_tank(victim, { shield = SHIELD })
	end)
	if killer and not is_over then
		game.set_score(killer, game.score(killer) + (if killer == victim then -1 else 1))
		if game.score(killer) >= options.points then
			win_match(killer)
		end
	end
end

return mode
