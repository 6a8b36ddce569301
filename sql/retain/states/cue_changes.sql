-- One row per episode after which some WME on the paths comes or goes. With all of these kept, the exported
-- intervals on the paths are the same as before, and so is the answer, whatever the matcher makes of them.
-- kind: table

with ends as (
    select unnest([lo - 1, hi]) as position from intervals
    where wme in (select moves.wme from moves)
)

select distinct position as lo, position as hi from ends
where position > 0;
