--!strict
-- Ram and shoot a huge ball into the other team's collector.

local teams = require("lib/teams")

local CELEBRATION = 3
-- A ball that has not gone this many metres in this many seconds is put back in the middle.
local STALE_DISTANCE = 5
local STALE_SECONDS = 20

local ball = 0
local moved = { to = vector.zero, at = 0 }

local function goal_of(team: string): vector
	return game.markers(`collector {team}`)[1]
end

local function set_up()
	ball = game.spawn_prop("tankball", game.ground(game.markers("ball")[1]))
	moved.at = game.time()
	game.show("ball", { prop = ball })
	for _, team in teams.ALL do
		game.show(`goal {team}`, { at = goal_of(team), text = `{teams.title(team)} goal`, team = team })
	end
end

-- The nearest third of a team play the ball, the farthest keeps goal, and the rest cover the middle.
local function give_goals(team: string, position: vector)
	local players = teams.by_distance(team, position)
	local home, target = goal_of(team), goal_of(teams.other(team))
	for rank, player in players do
		if rank <= math.ceil(#players / 3) then
			game.set_goal(player, { push = ball, at = target })
		else
			local share = if rank == #players then 0.55 else 0.2
			game.set_goal(player, { at = position + (home - position) * share, radius = 10 })
		end
	end
end

local function think()
	local state = game.prop(ball)
	if not state then
		return
	end
	if vector.magnitude(state.position - moved.to) > STALE_DISTANCE then
		moved.to, moved.at = state.position, game.time()
	elseif game.time() - moved.at > STALE_SECONDS then
		game.reset_prop(ball)
		moved.at = game.time()
	end
	for _, team in teams.ALL do
		give_goals(team, state.position)
	end
end

local mode = teams.mode({
	title = "Tankball",
	aim = "Get the ball into their goal",
	points = 5,
	minutes = 6,
	respawn_seconds = 4,
	set_up = set_up,
	think = think,
})
mode.needs = { "ball", "collector red", "collector blue" }
mode.map = "glacier"

function mode.enter(surface: string, kind: string, id: number?)
	local state = game.prop(ball)
	if surface ~= "collector" or kind ~= "prop" or id ~= ball or not state then
		-- A gutter only slows the ball, which stays in play.
		return surface ~= "gutter"
	end
	local is_in_red = vector.magnitude(state.position - goal_of("red")) < vector.magnitude(state.position - goal_of("blue"))
	local scorer = if is_in_red then "blue" else "red"
	local nearest = teams.by_distance(scorer, state.position)[1]
	if nearest then
		teams.credit(nearest, 1)
	end
	game.remove_prop(ball)
	game.effect("confetti", state.position)
	game.sound("cheer")
	if teams.score(scorer, 1) then
		game.announce({ title = `Goal for {teams.title(scorer)}!`, seconds = CELEBRATION })
		game.after(CELEBRATION, function()
			if teams.is_playing then
				teams.line_up()
			end
		end)
	end
	return true
end

return mode
