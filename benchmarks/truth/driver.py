"""Records a world in the real kernel, by turning each scene into changes on the input link."""

from collections import Counter

from epmill.pipeline.kernel.agent import soar

from .scene import CLOCK, INPUT, Thing

CREATE = {str: "CreateStringWME", int: "CreateIntWME", float: "CreateFloatWME"}


class InputLink:
    """The WMEs that stand, each as (node, attribute, value). A node is a thing and how often it was rebuilt."""

    def __init__(self, root):
        self.root = root
        self.builds = Counter()
        self.wmes = {}
        self.tree = []

    def change_to(self, scene):
        self.builds.update(set(scene.rebuilt))
        identifiers = {(INPUT, 0): self.root}
        standing = {value: wme for (_, _, value), wme in self.wmes.items() if isinstance(value, tuple)}
        wmes, tree, queue = {}, [], [(INPUT, 0)]
        for node in queue:
            for attribute, value in scene.facts[node[0]]:
                if isinstance(value, Thing):
                    value = (value, self.builds[value])
                triple = (node, attribute, value)
                wme = self.wmes.get(triple) or self._add(identifiers[node], attribute, value, standing)
                wmes[triple] = wme
                if isinstance(value, tuple) and value not in identifiers:
                    identifiers[value] = standing[value] = wme
                    tree.append(triple)
                    queue.append(value)
        # SML frees an identifier's WMEs with its last link, so the links of a spanning tree go last, leaves first.
        order = {triple: len(self.tree) - place for place, triple in enumerate(self.tree)}
        gone = [triple for triple in self.wmes if triple not in wmes]
        for triple in sorted(gone, key=lambda triple: order.get(triple, 0)):
            self.wmes[triple].DestroyWME()
        self.wmes, self.tree = wmes, tree

    @staticmethod
    def _add(parent, attribute, value, standing):
        if not isinstance(value, tuple):
            return getattr(parent, CREATE[type(value)])(attribute, value)
        if value in standing:
            return parent.CreateSharedIdWME(attribute, standing[value])
        return parent.CreateIdWME(attribute)


def record(scenes, database):
    with soar("world") as agent:
        agent.record_into(database)
        agent("soar wait-snc on")
        # By default a run stops before its output phase, and so before its episode is stored.
        agent("soar stop-phase input")
        link = InputLink(agent.sml.GetInputLink())
        clock, episode = link.root.CreateIntWME(CLOCK, 0), 0
        for scene in scenes:
            if scene.init:
                agent("soar init")
            link.change_to(scene)
            for _ in range(scene.episodes):
                episode += 1
                clock.Update(episode)
                agent.sml.RunSelf(1)
        agent("epmem --close")
