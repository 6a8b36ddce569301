-- One row per piece of an interval in which a path ends on a WME. Its `item` is the symbol, or minus one less than the
-- node.
-- kind: table

with ending as not materialized (
    select subject, coalesce(value, -1 - child) as item, lo, hi
    from moves
    inner join wmes using (wme)
    inner join intervals using (wme)
    where included
)

select item, lo, hi from intersected('ending', 'led_to');
