// A PNG file's stored values: no gamma, profile or orientation is applied, and 16 bits are kept.
#pragma once

#include "cli/compare/source.h"

// Reads the frame's path into its image, and into `deep` if the file has 16 bits.
bool source_frame_read_png(struct source_frame *frame, struct error *error);
