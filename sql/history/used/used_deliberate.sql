-- One row per deliberate episode that still exists.
-- kind: table

select episode from deliberate
where episode in (select episodes.episode from episodes);
