-- One row per WME as read. One with wme > 0 has a value symbol, and one with wme < 0 a child node.
-- kind: appended

create table raw_wmes (wme integer, parent integer, attribute integer, value integer, child integer);
