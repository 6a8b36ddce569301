-- One row per episode after which some WME on the paths comes or goes, which $rule keeps. Soar tries a graph match
-- again only if the score has moved since it last found a link, so where one is in doubt the answer depends on every
-- change. With all of these kept, the exported intervals on the paths are the same as before.
-- kind: table

with ends as (
    select unnest([lo - 1, hi]) as position from intervals
    where wme in (select moves.wme from moves)
)

select distinct $rule as rule, position as lo, position as hi from ends
where position > 0;
