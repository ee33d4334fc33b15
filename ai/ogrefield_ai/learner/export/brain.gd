# A brain exported by Ogrefield, for Godot 3 or 4. It needs nothing else.
#
#   var brain = preload("this_file.gd").new()
#   var action = brain.act("ann", [speed, distance], progress)
#   brain.reward("ann", 1.0)  # whenever any agent's total changes, the player's too
#   brain.end_episode()

$constants

# If true, it picks at random among actions that are almost as good as the best.
var varied = $varied
# For each agent in turn, its total of each measure in this episode.
var totals = []
var _decisions = 0


func _init():
	end_episode()


func end_episode():
	_decisions = 0
	totals.resize(AGENTS.size() * MEASURES.size())
	for index in range(totals.size()):
		totals[index] = 0.0


func reward(agent, amount, measure = "score"):
	if not AGENTS.has(agent) or not MEASURES.has(measure):
		push_error("reward: there is no agent %s with the measure %s" % [agent, measure])
		return
	totals[AGENTS[agent] * MEASURES.size() + MEASURES.find(measure)] += amount


# The number of the agent's next action, or -1 after an error. Leave out progress if training did.
func act(agent, senses, progress = -1.0, mask = [], features = [], seconds = 0.0):
	if progress < 0.0:
		progress = _decisions / max(DECISIONS_IN_AN_EPISODE, 1.0)
	_decisions += 1
	var values = advantages(agent, senses, progress, mask, features, seconds)
	if not varied or not values.has(0.0):
		return values.find(0.0)
	var chosen = -1
	var weight = 0.0
	for action in range(values.size()):
		var own = exp(values[action] / TEMPERATURE)
		weight += own
		if own > 0.0 and randf() * weight <= own:
			chosen = action
	return chosen


# Each action's value less the best one's, or CLOSED if the mask closes it.
func advantages(agent, senses, progress, mask = [], features = [], seconds = 0.0):
	if not AGENTS.has(agent):
		push_error("agent: there is no agent %s" % [agent])
		return []
	var role = ROLES[AGENTS[agent]]
	if senses.size() != role[1] and senses.size() != SENSES:
		push_error("senses: %d numbers are needed, not %d" % [role[1], senses.size()])
		return []
	var count = features.size() if FEATURES > 0 else role[2]
	if count == 0 or (mask.size() > 0 and mask.size() < count):
		push_error("features and mask each need an entry for every action")
		return []
	var state = []
	for index in range(SENSES):
		state.append(senses[index] if index < senses.size() else 0.0)
	state += standing(agent, progress, seconds)
	var sums = _weigh(BIAS, FROM_STATE, _standardised(state, 0))
	var values = []
	var best = CLOSED
	for action in range(count):
		if mask.size() > 0 and not mask[action]:
			values.append(CLOSED)
			continue
		var hidden
		if FEATURES > 0:
			hidden = _weigh(sums, FROM_ACTION, _standardised(features[action], state.size()))
		else:
			hidden = _weigh(sums, [FROM_ACTION[action]], [1.0])
		values.append(_dot(_rectified(hidden, 0.0), OUTPUT))
		if values[action] > best:
			best = values[action]
	for action in range(count):
		if values[action] != CLOSED:
			values[action] -= best
	return values


# What the brain adds to the senses: who the agent is, the time, and how it stands in its groups.
func standing(agent, progress, seconds = 0.0):
	return call("_standing_%d" % ROLES[AGENTS[agent]][0], min(progress, 1.0), seconds)


func _standardised(inputs, first):
	var scaled = []
	for index in range(inputs.size()):
		var value = (inputs[index] - MEANS[first + index]) * SCALES[first + index]
		scaled.append(clamp(value, -FARTHEST, FARTHEST))
	return scaled


func _weigh(start, rows, inputs):
	var sums = start.duplicate()
	for index in range(inputs.size()):
		var row = rows[index]
		var value = inputs[index]
		for unit in range(sums.size()):
			sums[unit] += row[unit] * value
	return sums


func _rectified(sums, leak):
	for unit in range(sums.size()):
		if sums[unit] < 0.0:
			sums[unit] *= leak
	return sums


func _dot(units, weights):
	var sum = 0.0
	for unit in range(units.size()):
		sum += units[unit] * weights[unit]
	return sum


func _total(places):
	var sum = 0.0
	for place in places:
		sum += totals[place]
	return sum


func _divide(a, b):
	return a / b if b != 0.0 else 0.0


func _power(a, b):
	if a == 0.0 or (a < 0.0 and b != floor(b)):
		return 1.0 if b == 0.0 else 0.0
	return pow(a, b)
$standings
