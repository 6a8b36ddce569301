-- One row per span in which a WME is on a path that fading spares.
-- kind: view

select wme, lo, hi from named_pieces
union all
select wme, lo, hi from cued_pieces;
