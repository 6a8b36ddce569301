-- One row per interval of a link from the top state to an operator, which is `selected` or else proposed.
-- kind: table

with links as (
    select wme, child, string = 'operator' as selected
    from wmes
    inner join symbols on attribute = symbol
    where parent = 0 and wme < 0 and string in ('operator', 'operator*')
)

select wme, child as subject, selected, lo, hi from links
inner join intervals using (wme);
