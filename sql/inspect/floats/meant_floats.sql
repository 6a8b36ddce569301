-- One row per attribute and float among $printed: the $most values of it that print so, the most recently held first.
-- Attributes that are not strings count as one, null.
-- kind: table

with floats as (
    select symbol as value, float, printf('%.6f', float)::double as printed from symbols
    where printf('%.6f', float)::double in (select unnest($printed::double[]))
),

held as (
    select attributes.string as name, floats.printed, floats.float, max(hi) as latest
    from floats
    inner join wmes using (value)
    inner join intervals using (wme)
    inner join symbols as attributes on wmes.attribute = attributes.symbol
    group by all
)

select name, printed, max_by(float, (latest, float), $most) as meant from held
group by all;
