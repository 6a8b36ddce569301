-- One row per node that the top state ever reaches: `nodes` as users query it. See docs/queries.md.
-- kind: view

select node, steps[2:] as path from node_paths;
