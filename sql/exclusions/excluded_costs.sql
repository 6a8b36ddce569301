-- One row per slot, table and part of its bytes that a filter removes: all of a slot that it never keeps, and what
-- it cuts off only for a time in the sample, multiplied by $stretch.
-- kind: table

select parent, attribute, trees, bytes from slot_costs
anti join kept_slots using (parent, attribute)
union all
select parent, attribute, trees, bytes * $stretch as bytes from cut_interval_costs
inner join cut_wmes using (wme)
union all
select parent, attribute, trees_of(wme, 'own') as trees, own_bytes * $stretch as bytes from cut_wmes
where gone;
