-- One row per window of a WME that fading does not spare.
-- kind: view

select wme, lo, hi from windows
anti join spared_wmes using (wme);
