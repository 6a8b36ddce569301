-- One row per parent and attribute that the `moves` of a filter can ever keep.
-- kind: table

select distinct parent, attribute from representative_wmes
where wme in (select moves.wme from moves);
