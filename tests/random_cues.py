"""Random cues for the random runs of recordings.py: trees, with shared nodes, cycles and negative parts."""

from recordings import ATTRIBUTES, VALUES


def shape(rng, run, negative=0.4):
    """A cue without its values, as (node, attribute, child or None). Most of its paths are in the run."""
    known = sorted(set().union(*run.values()), key=str)
    wmes = []
    for root in ["<q>", "<neg>"][: 1 + (rng.random() < negative)]:
        open_nodes = [(root, 0)]
        for _ in range(rng.choice([1, 1, 2, 3])):
            name, node = rng.choice(open_nodes)
            for depth in range(3):
                here = [each for each in known if each[0] == node]
                _, attribute, node = rng.choice(here) if here else (0, rng.choice(ATTRIBUTES), "")
                if not isinstance(node, int):
                    wmes.append((name, attribute, None))
                    break
                again = [each for each, its in open_nodes if its == node]
                child = rng.choice(again) if again and rng.random() < 0.3 else f"<v{len(wmes)}>"
                wmes.append((name, attribute, child))
                if child in again or (depth and rng.random() < 0.1):
                    break
                open_nodes.append((name := child, node))
    return wmes


def filled(rng, wmes, bounds=""):
    """A cue of that shape. One node never gets one value twice, as that would be another shape."""
    values = {(node, attribute): rng.sample([*VALUES, "|absent|"], 5) for node, attribute, _ in wmes}
    clauses = (f"({n} ^{a} {child or values[n, a].pop()})" for n, a, child in wmes)
    negative = " ^neg-query <neg>" * any(node == "<neg>" for node, _, _ in wmes)
    return f"(<c> ^query <q>{negative}{bounds}) {' '.join(clauses)}"


def bounds(rng, episodes):
    first, second = sorted(rng.choices(episodes, k=2))
    prohibited = " ".join(map(str, rng.choices(episodes, k=3)))
    parts = [f" ^before {second + 1}", f" ^after {first}", f" ^prohibit {prohibited}"]
    return "".join(rng.sample(parts, rng.randint(1, 3)))


def write(file, cues):
    file.write_text("".join(f"{{ {cue} }}\n" for cue in cues), encoding="utf-8")
    return file
