// The one gate between outside data and code that indexes arrays with it.
#pragma once

#include "position.hpp"

namespace spider {

// Throws std::invalid_argument, naming the fault, if the layout is not a position of Spider.
void validate(const Layout& layout);

}  // namespace spider
