-- One row per node that ever has a WME, and longest span in which what fading leaves does not reach it.
-- kind: table

with bounds as (
    select subject, lo, hi from presence
    union all
    select distinct parent as subject, (select max(spans.hi) + 1 from spans) as lo, null as hi from wmes
),

gaps as (
    select subject, coalesce(lag(hi) over (partition by subject order by lo), 0) + 1 as since, lo - 1 as until
    from bounds
)

select subject, since as lo, until as hi from gaps
where since <= until;
