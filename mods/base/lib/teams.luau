--!strict
-- What every contest between red and blue has: even sides, bases, respawns, a clock and a winner.

local supply = require("lib/supply")

export type Rules = {
	title: string,
	aim: string,
	points: number,
	minutes: number,
	respawn_seconds: number,
	-- Puts the mode's own things into a cleared arena.
	set_up: (() -> ())?,
	-- Runs twice a second, to give bots their goals.
	think: (() -> ())?,
	death: ((victim: number, killer: number?) -> ())?,
}

local COUNTDOWN = 3
local SHIELD = 3
local BASE_RADIUS = 35
local MATCH_BREAK = 6
local COUCH = 4
local SECONDS_PER_CRATE = 24 -- for each tank
local BOT_TANKS = { "standard", "light", "heavy" }

local teams = { ALL = { "red", "blue" }, is_playing = false }

local rules: Rules
local options = { points = 0, minutes = 0, respawn_seconds = 0, friendly_fire = false }
local respawns: { [number]: number } = {}
local arrivals: { [string]: number } = { red = 0, blue = 0 }
local whistle: number? = nil
local start_match: () -> ()

function teams.other(team: string): string
	return if team == "red" then "blue" else "red"
end

function teams.title(team: string): string
	return if team == "red" then "Red" else "Blue"
end

-- The team's flag or first start, as the map marks it, or else one of the two starts farthest apart.
function teams.base(team: string): vector
	local marked = game.markers(`flag {team}`)[1] or game.markers(`spawn {team}`)[1]
	return if marked then game.ground(marked) else game.start(if team == "red" then 1 else 2)
end

-- The team's players who have tanks, nearest to `place` first.
function teams.by_distance(team: string, place: vector): { number }
	local players: { number } = {}
	local distances: { [number]: number } = {}
	for _, player in game.players(team) do
		local tank = game.tank(player)
		if tank then
			table.insert(players, player)
			distances[player] = vector.magnitude(tank.position - place)
		end
	end
	table.sort(players, function(a: number, b: number)
		return distances[a] < distances[b]
	end)
	return players
end

local function spawn(player: number, hold: number)
	local team = game.team(player) or "red"
	local marked = game.markers(`spawn {team}`)
	-- Tanks come in around their base, since one on top of it could never be raided.
	local turn = math.random() * 2 * math.pi
	local aside = vector.create(math.sin(turn), 0, math.cos(turn)) * BASE_RADIUS
	-- Marked starts are taken in turn, so that none is crowded while another is empty.
	arrivals[team] += 1
	game.cancel(respawns[player])
	game.spawn_tank(player, {
		kind = if game.is_bot(player) then BOT_TANKS[player // 2 % #BOT_TANKS + 1] else nil,
		near = if #marked > 0 then marked[arrivals[team] % #marked + 1] else teams.base(team) + aside,
		facing = teams.base(teams.other(team)),
		hold = hold,
		shield = hold + SHIELD,
	})
end

-- A wish is granted until its team holds half of the players, or else a whole couch against the rest.
local function grant_wish(player: number): boolean
	local wish, count = game.wanted_team(player), #game.players()
	local room = math.max(math.ceil(count / 2), math.min(count - 1, COUCH))
	local is_granted = (wish == "red" or wish == "blue") and #game.players(wish) < room
	if is_granted then
		game.set_team(player, wish)
	end
	return is_granted
end

-- Of two teams of one size, the one with more bots is the smaller, since bots make way for people.
local function join_smaller_team(player: number)
	local red_lead = 0
	for _, other in game.players() do
		local team, weight = game.team(other), if game.is_bot(other) then 999 else 1000
		red_lead += if team == "red" then weight elseif team == "blue" then -weight else 0
	end
	game.set_team(player, if red_lead <= 0 then "red" else "blue")
end

-- As they come back, somebody from a team that is two ahead crosses over: a bot, if it has any.
local function even_up(player: number)
	local team = game.team(player) or "red"
	local members = game.players(team)
	if #members < #game.players(teams.other(team)) + 2 or game.wanted_team(player) == team then
		return
	end
	for _, member in members do
		if game.is_bot(member) and not game.is_bot(player) then
			return
		end
	end
	game.set_team(player, teams.other(team))
	game.announce({ player = player, detail = `You now play for {teams.other(team)}, to even the sides`, seconds = 4 })
end

local function deal_teams()
	local players = game.players()
	for _, player in players do
		game.set_team(player, nil)
	end
	for _, player in players do
		grant_wish(player)
	end
	for _, player in players do
		if not game.team(player) then
			join_smaller_team(player)
		end
	end
end

local function finish(winner: string?)
	teams.is_playing = false
	game.cancel(whistle)
	game.hide("clock")
	game.finish_round()
	local title = if winner then `{teams.title(winner)} wins the match!` else "A draw"
	print(title)
	local first = winner or "red"
	local detail = `{game.team_score(first)} to {game.team_score(teams.other(first))}`
	game.announce({ title = title, detail = detail, seconds = MATCH_BREAK, is_result = true })
	game.after(MATCH_BREAK, start_match)
end

-- Puts every tank back at its base, and the mode's things in their places.
function teams.line_up()
	game.clear()
	if rules.set_up then
		rules.set_up()
	end
	for _, player in game.players() do
		spawn(player, COUNTDOWN)
	end
end

-- Returns whether the match goes on.
function teams.score(team: string, points: number): boolean
	if teams.is_playing then
		game.set_team_score(team, game.team_score(team) + points)
		if game.team_score(team) >= options.points then
			finish(team)
		end
	end
	return teams.is_playing
end

function teams.credit(player: number, points: number)
	if teams.is_playing then
		game.set_score(player, game.score(player) + points)
	end
end

start_match = function()
	teams.is_playing = true
	deal_teams()
	for _, player in game.players() do
		game.set_score(player, 0)
	end
	for _, team in teams.ALL do
		game.set_team_score(team, 0)
	end
	game.new_arena(#game.players())
	teams.line_up()
	game.announce({ title = rules.title, detail = `{rules.aim}. First to {options.points} wins`, seconds = COUNTDOWN })
	if options.minutes > 0 then
		game.show("clock", { seconds = options.minutes * 60 })
		whistle = game.after(options.minutes * 60, function()
			local lead = game.team_score("red") - game.team_score("blue")
			finish(if lead > 0 then "red" elseif lead < 0 then "blue" else nil)
		end)
	end
end

local function think()
	game.after(0.5, think)
	if rules.think then
		rules.think()
	end
end

-- Makes a mode from its rules. More handlers can be added to it.
function teams.mode(chosen: Rules): any
	rules = chosen
	options.points, options.minutes = chosen.points, chosen.minutes
	options.respawn_seconds = chosen.respawn_seconds
	local mode = { options = options, summary = `{chosen.aim}.` }

	function mode.start()
		game.set_friendly_fire(options.friendly_fire)
		start_match()
		supply.trickle(4, 2)
		supply.start(SECONDS_PER_CRATE, function()
			return #game.players()
		end)
		think()
	end

	function mode.join(player: number)
		if not grant_wish(player) then
			join_smaller_team(player)
		end
		spawn(player, 0)
	end

	function mode.leave(player: number)
		game.cancel(respawns[player])
	end

	function mode.death(victim: number, killer: number?)
		respawns[victim] = game.after(options.respawn_seconds, function()
			even_up(victim)
			spawn(victim, 0)
		end)
		if rules.death then
			rules.death(victim, killer)
		end
	end

	return mode
end

return teams
