-- One row per move that meets an inclusion, or that may lead on to one. A name is sought at any depth, so without
-- this a walk would follow the whole graph through time to find one attribute of the top state.
-- kind: table

with recursive links as materialized (
    select distinct subject, target from moves
    where wme < 0 and target is not null
),

leading_on (vertex) as (
    select distinct subject from moves
    where included
    union
    select links.subject
    from leading_on
    inner join links on leading_on.vertex = links.target
)

select * from moves
where included or target in (select vertex from leading_on);
