-- One row per vertex whose node is part of the paths' state. No cue can see a node's number, so it counts only where
-- the path does not say which node is meant: the node is shared, or its state has two at once and is not in $chains.
-- kind: table

with crowded as (
    select low_of(subject) as state from led_to
    qualify lo <= lag(hi) over (partition by low_of(subject) order by lo)
)

select distinct subject as vertex from led_to
where
    high_of(subject) in (select node from shared_nodes)
    or (
        low_of(subject) in (select state from crowded)
        and not list_contains($chains::integer[], low_of(subject))
    );
