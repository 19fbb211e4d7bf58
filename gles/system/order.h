// Which of a morph's particles leave, or land, before which; see shaders/morph/order.comp.
#pragma once

#include "gles/system/swarm.h"
#include "shaders/morph/morph_layout.h"

// Adds the order's mask, if it has one, to the table.
bool order_prepare(order_block *block, const struct order *order, const struct workshop *shop,
                   struct table *table, struct error *error);

// A sweep takes the whole stagger to cross what there is of the picture.
void order_fill(order_block *block, const struct order *order, const struct transition *transition,
                bool landing);

// Puts another mask, of MASK_SIDE a side, in the uploaded table.
bool order_replace_mask(const order_block *block, const struct image *image, GLuint table,
                        struct error *error);
