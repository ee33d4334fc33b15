"""The ogres round about: who is a rival, who is in the way, and who can be seen."""

import math

from ogrefield.world.cells import span
from ogrefield.world.maps.land import NOTICED, Company
from ogrefield.world.maps.paths import path_length
from ogrefield.world.maps.tiles import tile_at
from ogrefield.world.maps.walls import in_sight, length
from ogrefield.world.state import NONE, World
from ogrefield_ai.compiled.kernels import kernel, rare_kernel

CLOSE = 12.0  # metres, within which a wood hides nobody, and a rival's coming interrupts an action


@kernel
def are_rivals(world: World, who: int, other: int) -> bool:
    """Camps decide between ogres that both have one. Otherwise teams do."""
    camp, others = world.land.bodies[who].camp, world.land.bodies[other].camp
    return camp != others if min(camp, others) != NONE else world.ogres[who].team != world.ogres[other].team


@rare_kernel
def find_nearby(world: World, x: float, y: float, radius: float, but: int) -> int:
    """Lists in `land.nearby` the ogres within the radius but one, and returns how many."""
    count, nearby = 0, world.land.nearby
    for row in span(world.rules, y, radius):
        for column in span(world.rules, x, radius):
            who = world.cells[row * world.rules.cells_across + column].first_ogre
            while who != NONE:
                ogre = world.ogres[who]
                nearby[count] = who
                count += ((ogre.x - x) ** 2 + (ogre.y - y) ** 2 <= radius * radius) & (who != but)
                who = ogre.next_in_cell
    return count


@kernel
def has_room(world: World, radius: float, x: float, y: float, nearby: int) -> bool:
    """For a body of that radius, among so many of `land.nearby`."""
    for index in range(nearby):
        who = world.land.nearby[index]
        other = world.ogres[who]
        if (other.x - x) ** 2 + (other.y - y) ** 2 < (radius + world.land.bodies[who].radius) ** 2:
            return False
    return True


@rare_kernel
def can_see(world: World, who: int, other: int) -> bool:
    grid, ogre, seen = world.land.routes.grid, world.ogres[who], world.ogres[other]
    farthest = CLOSE if grid.tiles[tile_at(grid, seen.x, seen.y)].hides else world.land.settings.sight
    near = (seen.x - ogre.x) ** 2 + (seen.y - ogre.y) ** 2 <= farthest * farthest
    return near and in_sight(grid, ogre.x, ogre.y, seen.x, seen.y)


@kernel
def path_between(world: World, who: int, other: int) -> float:
    ogre, to = world.ogres[who], world.ogres[other]
    return path_length(world.land.routes, ogre.x, ogre.y, to.x, to.y)


@rare_kernel
def notice(world: World, who: int, wary: bool) -> None:
    """Fills `land.mates`, and if it is wary `land.rivals`. Mates are known anywhere, but in a crowd."""
    land, ogre = world.land, world.ogres[who]
    for side in range(2):
        company = land.rivals if side else land.mates
        company.many, company.richest, company.largest = 0, NONE, NONE
    radius = math.inf if world.rules.cells_across == 1 else land.settings.sight
    for index in range(find_nearby(world, ogre.x, ogre.y, radius, who)):
        other = land.nearby[index]
        is_rival, body = are_rivals(world, who, other), land.bodies[other]
        if is_rival and not wary:
            continue
        company = land.rivals if is_rival else land.mates
        distance = length(world.ogres[other].x - ogre.x, world.ogres[other].y - ogre.y)
        nearer = company.many < NOTICED or distance < company.distances[NOTICED - 1]
        richer = body.load > (0.0 if company.richest == NONE else land.bodies[company.richest].load)
        richer &= not is_rival or world.ogres[other].safe_until <= world.clock.tick
        larger = body.radius > land.bodies[who if company.largest == NONE else company.largest].radius
        if (nearer or richer or larger) and (not is_rival or can_see(world, who, other)):
            company.richest = other if richer else company.richest
            company.largest = other if larger else company.largest
            if nearer:
                _insert(company, company.many, other, distance)
                company.many = min(company.many + 1, NOTICED)
    for side in range(2):
        company = land.rivals if side else land.mates
        for place in range(company.many):
            _insert(company, place, company.ogres[place], path_between(world, who, company.ogres[place]))


@kernel
def _insert(company: Company, place: int, who: int, distance: float) -> None:
    while place > 0 and distance < company.distances[place - 1]:
        company.ogres[place], company.distances[place] = (
            company.ogres[place - 1],
            company.distances[place - 1],
        )
        place -= 1
    company.ogres[place], company.distances[place] = who, distance
