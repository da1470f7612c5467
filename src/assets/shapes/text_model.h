// *.model.json: a model that is written as shapes, nodes and key frames.
#ifndef WU_ASSETS_SHAPES_TEXT_MODEL_H
#define WU_ASSETS_SHAPES_TEXT_MODEL_H

#include "assets/catalogue.h"

extern const wu_asset_kind wu_text_model_kind;

#endif
