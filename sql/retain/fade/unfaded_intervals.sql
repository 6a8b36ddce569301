-- One row per interval that lies on a spared path or touches a kept episode. To cut one down to the kept episodes
-- would save no byte.
-- kind: table

with others as (
    select * from intervals
    anti join spared_wmes using (wme)
    where hi >= (select min(kept_spans.lo) from kept_spans)
),

staying as (
    select * from intervals
    semi join spared_wmes using (wme)
    union all
    select others.* from others
    asof join kept_spans on others.lo <= kept_spans.hi
    where kept_spans.lo <= others.hi
)

select wme, parent, child, lo, hi, lti from staying
inner join wmes using (wme);
