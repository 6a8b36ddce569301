-- As `intervals`: one row per WME, in the one episode.
-- kind: view

select wme, 1 as lo, 1 as hi, 0 as lti from ledger_wmes;
