--!strict
-- Ten-pin bowling. Players take turns, a frame each, and the highest score after the last frame wins.

local alley = require("lib/alley")
local tenpin = require("lib/tenpin")

local PAUSE = 1
local MATCH_BREAK = 8
local PLAYERS_ON_SHEET = 4

local options = { frames = 10 }
local mode = {
	options = options,
	summary = "Take turns to ram or shoot a ball at ten pins.",
	needs = { "ball", "pins" },
	map = "reef-alley",
	enter = alley.enter,
}

-- In the order that they bowl.
local line: { number } = {}
local rolls: { [number]: { number } } = {}
local bowler: number? = nil
local next_step: number? = nil
local start_match: () -> ()

local function count_frames(): number
	return math.clamp(math.floor(options.frames), 1, 10)
end

local function sheet_of(player: number): any
	return tenpin.read(rolls[player], count_frames())
end

local function later(seconds: number, step: () -> ())
	game.cancel(next_step)
	next_step = game.after(seconds, step)
end

-- Two rows for each of the players around the bowler: marks, and running totals.
local function show_sheet()
	local rows: { { string } } = { { "" } }
	for frame = 1, count_frames() do
		table.insert(rows[1], tostring(frame))
	end
	local last = math.max(table.find(line, bowler or -1) or 1, math.min(#line, PLAYERS_ON_SHEET))
	for place = math.max(last - PLAYERS_ON_SHEET + 1, 1), math.min(last, #line) do
		local sheet = sheet_of(line[place])
		local marks, totals = { game.name(line[place]) }, { if line[place] == bowler then "to bowl" else "" }
		for frame = 1, count_frames() do
			table.insert(marks, sheet.marks[frame] or "")
			table.insert(totals, tostring(sheet.totals[frame] or ""))
		end
		table.insert(rows, marks)
		table.insert(rows, totals)
	end
	game.show("card", { rows = rows })
end

local function finish_match()
	local best, winners = -1, {} :: { string }
	for _, player in line do
		best = math.max(best, game.score(player))
	end
	for _, player in line do
		if game.score(player) == best then
			table.insert(winners, game.name(player))
		end
	end
	local title = if #winners == 1 then `{winners[1]} wins with {best}!` else `A tie at {best}`
	print(title)
	game.finish_round()
	game.announce({ title = title, seconds = MATCH_BREAK, is_result = true })
	later(MATCH_BREAK, start_match)
end

-- The first of those who have bowled the fewest frames.
local function choose_bowler(): number?
	local chosen: number? = nil
	local fewest = math.huge
	for _, player in line do
		local frame = sheet_of(player).frame
		if frame and frame < fewest then
			chosen, fewest = player, frame
		end
	end
	return chosen
end

local function take_turn(rack: { number })
	local player = bowler or choose_bowler()
	bowler = player
	show_sheet()
	if not player then
		alley.stop()
		if #line > 0 then
			finish_match()
		end
		return
	end
	local before = sheet_of(player)
	alley.bowl(player, rack, function(left: { number }, remark: string?)
		table.insert(rolls[player], #rack - #left)
		local after = sheet_of(player)
		game.set_score(player, after.totals[#after.totals] or 0)
		local cleared = if before.is_full_rack then "Strike!" else "Spare!"
		game.announce({ title = if #left == 0 then cleared else `{#rack - #left} down`, detail = remark, seconds = PAUSE })
		show_sheet()
		bowler = if after.frame == before.frame then player else nil
		later(PAUSE, function()
			take_turn(if after.is_full_rack or not bowler then alley.FULL_RACK else left)
		end)
	end)
end

start_match = function()
	for _, player in line do
		rolls[player] = {}
		game.set_score(player, 0)
	end
	bowler = nil
	game.announce({ title = "Bowling", detail = "Ram or shoot the ball at the pins", seconds = 2 })
	take_turn(alley.FULL_RACK)
end

function mode.start()
	line = game.players()
	start_match()
end

-- A newcomer is given nothing for the frames that the others have finished.
function mode.join(player: number)
	local leader = choose_bowler()
	local missed = if leader then sheet_of(leader).frame - 1 else count_frames()
	rolls[player] = table.create(2 * missed, 0)
	table.insert(line, player)
	if #line == 1 then
		game.cancel(next_step)
		start_match()
	else
		show_sheet()
	end
end

function mode.leave(player: number)
	table.remove(line, table.find(line, player))
	if player == bowler then
		bowler = nil
		game.cancel(next_step)
		take_turn(alley.FULL_RACK)
	else
		show_sheet()
	end
end

return mode
