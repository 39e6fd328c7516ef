--!strict
-- Bring the other team's flag to your own, while yours is at home.

local teams = require("lib/teams")

local CAPTURE_RADIUS = 7
local SECONDS_TO_RETURN = 20

type Flag = { team: string, item: number, home: vector, zone: number, is_home: boolean, dropped_at: number? }

local flags: { [string]: Flag } = {}

local function carrier_of(flag: Flag): number?
	local item = game.item(flag.item)
	return item and item.carrier
end

local function position_of(flag: Flag): vector
	local item = game.item(flag.item)
	return if item then item.position else flag.home
end

local function mark(flag: Flag)
	local carrier, text = carrier_of(flag), `{teams.title(flag.team)} flag`
	local place = if carrier then nil else position_of(flag)
	game.show(`flag {flag.team}`, { text = text, tank = carrier, at = place, team = flag.team })
	game.show(`base {flag.team}`, { at = flag.home, radius = CAPTURE_RADIUS, team = flag.team })
end

local function send_home(flag: Flag)
	game.put_item(flag.item, flag.home)
	flag.is_home, flag.dropped_at = true, nil
	mark(flag)
end

local function set_up()
	for _, team in teams.ALL do
		local home = teams.base(team)
		local item, zone = game.spawn_item("models/flag.glb", home, team), game.add_zone(home, CAPTURE_RADIUS)
		flags[team] = { team = team, item = item, home = home, zone = zone, is_home = true }
		mark(flags[team])
	end
end

local function try_to_capture(team: string)
	local own, prize = flags[team], flags[teams.other(team)]
	local carrier = carrier_of(prize)
	if carrier and own.is_home and table.find(game.in_zone(own.zone), carrier) then
		send_home(prize)
		teams.credit(carrier, 5)
		if teams.score(team, 1) then
			game.announce({ title = `{teams.title(team)} scores!`, detail = game.name(carrier), seconds = 2.5 })
			game.sound("cheer")
		end
	end
end

-- A carrier runs for home. The nearest of the rest recover or guard their flag, and the others attack.
local function give_goals(team: string)
	local own, prize = flags[team], flags[teams.other(team)]
	local players = teams.by_distance(team, position_of(own))
	local defenders = if own.is_home then #players // 3 else math.ceil(#players / 2)
	for _, player in players do
		if player == carrier_of(prize) and (own.is_home or #players > 1) then
			game.set_goal(player, { at = own.home, radius = if own.is_home then 0 else 12 })
		elseif defenders > 0 then
			defenders -= 1
			game.set_goal(player, { at = position_of(own), radius = if own.is_home or carrier_of(own) then 18 else 0 })
		else
			game.set_goal(player, { at = position_of(prize), radius = if carrier_of(prize) then 20 else 0 })
		end
	end
end

local function think()
	for _, team in teams.ALL do
		local flag = flags[team]
		if not flag.is_home and not carrier_of(flag) then
			local since = flag.dropped_at or game.time()
			flag.dropped_at = since
			mark(flag)
			if game.time() - since >= SECONDS_TO_RETURN then
				send_home(flag)
			end
		end
		try_to_capture(team)
		give_goals(team)
	end
end

local function death(victim: number, killer: number?)
	if killer and game.team(killer) ~= game.team(victim) then
		teams.credit(killer, 1)
	end
end

local mode = teams.mode({
	title = "Capture the flag",
	aim = "Bring their flag to yours",
	points = 3,
	minutes = 10,
	respawn_seconds = 10,
	set_up = set_up,
	think = think,
	death = death,
})

function mode.touch(item: number, player: number)
	local flag = if flags.red.item == item then flags.red else flags.blue
	if game.team(player) ~= flag.team then
		game.give_item(item, player)
		flag.is_home, flag.dropped_at = false, nil
		mark(flag)
		game.announce({ detail = `{game.name(player)} has the {flag.team} flag`, seconds = 2 })
		game.sound("horn")
	elseif not flag.is_home then
		send_home(flag)
		game.announce({ detail = `{game.name(player)} has returned the {flag.team} flag`, seconds = 2 })
	end
end

function mode.zone(_: number, player: number)
	try_to_capture(game.team(player) or "red")
end

return mode
