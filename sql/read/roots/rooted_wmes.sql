-- One row per WME, with each of $second_roots made the symbol 0, `root`. Of the WMEs that thereby become the same
-- triple, the first is the survivor.
-- kind: table

with rooted as (
    select
        wme, parent, child,
        if(list_contains($second_roots::integer[], attribute), 0, attribute) as attribute,
        if(list_contains($second_roots::integer[], value), 0, value) as value
    from raw_wmes
),

survivors as (
    select wme, min(wme) over (partition by parent, attribute, value, child) as survivor
    from rooted
    where attribute = 0 or value = 0
)

select wme, parent, attribute, value, child, coalesce(survivor, wme) as survivor
from rooted
left join survivors using (wme);
