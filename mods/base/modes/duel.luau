--!strict
-- Two tanks, round after round, and the first to five wins. Everyone else queues for the winner.

local supply = require("lib/supply")

local SECONDS_PER_CRATE = 10 -- for each tank
local COUNTDOWN = 2
local ROUND_BREAK = 3
local MATCH_BREAK = 6

local options = { points = 5 }
local mode = { options = options, summary = "Two tanks, round after round. Everyone else queues for the winner." }

-- The first two are fighting.
local line: { number } = {}
local round = 0
local is_fighting = false
local next_step: number? = nil

local function later(seconds: number, step: () -> ())
	game.cancel(next_step)
	next_step = game.after(seconds, step)
end

local function show_places()
	for place, player in line do
		if #line == 1 then
			game.announce({ player = player, detail = "Waiting for an opponent" })
		elseif place <= 2 then
			game.announce({ player = player })
		else
			game.announce({ player = player, detail = `You are number {place - 2} in line to play the winner` })
		end
	end
end

local function start_supply()
	supply.start(SECONDS_PER_CRATE, function()
		return math.min(#line, 2)
	end)
end

local function start_round()
	round += 1
	is_fighting = true
	game.clear()
	for side = 1, 2 do
		-- Sides swap each round, so that neither keeps the better foxhole.
		game.spawn_tank(line[side], { start = (side + round) % 2 + 1, hold = COUNTDOWN })
	end
	start_supply()
	game.announce({ title = `Round {round}`, detail = `First to {options.points} wins`, seconds = COUNTDOWN })
	later(COUNTDOWN, function()
		game.announce({ title = "Fight!", seconds = 0.8 })
		game.sound("horn")
	end)
end

-- Someone who is alone can drive about until there is an opponent.
local function warm_up()
	game.spawn_tank(line[1], { start = 1 })
	start_supply()
end

local function start_match()
	round = 0
	is_fighting = false
	game.cancel(next_step)
	supply.stop()
	for _, player in line do
		game.set_score(player, 0)
	end
	show_places()
	if #line >= 2 then
		game.new_arena(2)
		start_round()
	else
		game.clear()
		if #line == 1 then
			warm_up()
		end
	end
end

local function win_match(winner: number, loser: number)
	local detail = `{game.score(winner)} to {game.score(loser)}`
	game.announce({ title = `{game.name(winner)} wins the match!`, detail = detail, seconds = MATCH_BREAK, is_result = true })
	later(MATCH_BREAK, function()
		table.remove(line, table.find(line, loser))
		table.insert(line, loser)
		start_match()
	end)
end

local function end_round()
	game.finish_round()
	local winner, loser = line[1], line[2]
	if not game.tank(winner) then
		winner, loser = loser, winner
	end
	if not game.tank(winner) then
		game.announce({ title = "Draw", detail = "Both tanks are destroyed", seconds = ROUND_BREAK })
		later(ROUND_BREAK, start_round)
		return
	end
	game.set_score(winner, game.score(winner) + 1)
	print(`{game.name(winner)} wins round {round}`)
	if game.score(winner) >= options.points then
		win_match(winner, loser)
	else
		game.announce({ title = `{game.name(winner)} wins the round`, seconds = ROUND_BREAK })
		later(ROUND_BREAK, start_round)
	end
end

function mode.start()
	line = game.players()
	start_match()
end

function mode.join(player: number)
	table.insert(line, player)
	if #line <= 2 then
		start_match()
	else
		show_places()
	end
end

function mode.leave(player: number)
	local place = assert(table.find(line, player), "every player is in the line")
	table.remove(line, place)
	if place <= 2 then
		start_match()
	else
		show_places()
	end
end

function mode.death()
	if #line == 1 then
		later(ROUND_BREAK, warm_up)
	elseif is_fighting then
		is_fighting = false
		-- The round is judged at the end of the tick, because one blast can destroy both tanks.
		later(0, end_round)
	end
end

return mode
