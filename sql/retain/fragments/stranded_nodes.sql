-- One row per span in which a node is out of reach while it has one of `watched_wmes`.
-- kind: table

select distinct subject, lo, hi from fragments
semi join watched_wmes using (wme);
