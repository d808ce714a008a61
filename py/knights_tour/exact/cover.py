"""Two moves for every vertex: a set of loops that covers the graph, found by matching."""

from random import Random

from knights_tour.exact.forcing import Conflict, Forcing
from knights_tour.exact.graph import STRIDE, strides
from knights_tour.work import Work


class Cover:
    """Partners that agree with the facts. A guess taken back leaves them as they are."""

    def __init__(self, forcing: Forcing) -> None:
        self.forcing = forcing
        self.partners: list[tuple[int, ...]] = list(forcing.kept)
        self.short: list[int] = []  # vertices that may lack a partner
        forcing.news.clear()

    def fill(self, random: Random | None) -> Work[None]:
        """Take the first partners on offer, or random ones, and then repair."""
        partners = self.partners
        for stride in strides(self.forcing.vertices):
            for vertex in stride:
                offers = self.forcing.possible[vertex]
                if random and random.random() < 0.25:
                    offers = list(offers)[::-1]
                for other in offers:
                    if len(partners[vertex]) == 2:
                        break
                    if len(partners[other]) < 2 and other not in partners[vertex]:
                        self.join(vertex, other)
                if len(partners[vertex]) < 2:
                    self.short.append(vertex)
            yield 0
        yield from self.repair()

    def join(self, a: int, b: int) -> None:
        self.partners[a] += (b,)
        self.partners[b] += (a,)

    def part(self, a: int, b: int) -> None:
        for vertex, other in ((a, b), (b, a)):
            pair = self.partners[vertex]
            self.partners[vertex] = pair[1:] if pair[0] == other else pair[:1]

    def repair(self) -> Work[None]:
        """Agree with the latest facts, or raise the `Conflict` of a set with too few partners."""
        forcing = self.forcing
        for fact in forcing.news:
            if fact in forcing.depth:
                self._obey(fact)
        forcing.news.clear()
        while self.short:
            if len(self.partners[self.short[-1]]) == 2:
                self.short.pop()
                continue
            if shortage := (yield from self.augment(self.short[-1])):
                raise shortage
            if len(self.short) % 8 == 0:
                yield 0

    def _obey(self, fact: int) -> None:
        a, b = self.forcing.ends(fact)
        if fact < 0 and b in self.partners[a]:
            self.part(a, b)
            self.short += (a, b)
        elif fact >= 0 and b not in self.partners[a]:
            for vertex in (a, b):
                if len(self.partners[vertex]) == 2:
                    one, other = self.partners[vertex]
                    spare = other if one in self.forcing.kept[vertex] else one
                    self.part(vertex, spare)
                    self.short.append(spare)
            self.join(a, b)

    def augment(self, root: int) -> Work[Conflict | None]:
        """Win one more partner by the shortest chain of exchanges, or say why there is none."""
        partners, possible, kept = self.partners, self.forcing.possible, self.forcing.kept
        source = {root: root}  # the vertex from which the search reached each one
        seekers = [root]
        for count, seeker in enumerate(seekers, 1):
            for offer in possible[seeker]:
                if offer in source or offer in partners[seeker]:
                    continue
                source[offer] = seeker
                if len(partners[offer]) < 2:
                    self._exchange(offer, source)
                    return None
                for rival in partners[offer]:
                    if rival not in source and rival not in kept[offer]:
                        source[rival] = offer
                        seekers.append(rival)
            if count % STRIDE == 0:
                yield 1
        return (yield from self._shortage(seekers, source))

    def _exchange(self, offer: int, source: dict[int, int]) -> None:
        while True:
            seeker = source[offer]
            self.join(seeker, offer)
            offer = source[seeker]
            if offer == seeker:
                return
            self.partners[seeker] = tuple([v for v in self.partners[seeker] if v != offer])
            self.partners[offer] = tuple([v for v in self.partners[offer] if v != seeker])

    def _shortage(self, seekers: list[int], reached: dict[int, int]) -> Work[Conflict]:
        """The facts that keep the seekers from other partners, and their partners from them."""
        forcing, seeking = self.forcing, set(seekers)
        facts = []
        for stride in strides(list(reached)):
            for vertex in stride:
                if vertex in seeking:
                    near, have = forcing.graph.near[vertex], self.partners[vertex]
                    lost = [v for v in near if v not in reached and v not in have]
                    facts += [~forcing.move(vertex, other) for other in lost]
                else:
                    facts += [
                        forcing.move(vertex, v) for v in forcing.kept[vertex] if v not in seeking
                    ]
            yield 0
        return Conflict(facts, "partners", seekers)
