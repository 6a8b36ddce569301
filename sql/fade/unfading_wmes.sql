-- One row per WME on a path that fading spares: one that the user named, or one of the cues'.
-- kind: table

select wme from named_moves
union
select wme from cued_moves;
