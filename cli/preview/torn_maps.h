// Survives a mapped file being cut short, as when a picture is saved over while it is being read.
#pragma once

// From now on, what is gone reads as zeros. The decoder then finds the file damaged, or draws it
// wrongly until the save is noticed.
void torn_maps_mend(void);
