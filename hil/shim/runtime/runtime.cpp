// The whole runtime as one unit, which compiles faster than its parts and fixes the order in which
// their globals are constructed.
#include "host.cpp"

#include "flash.cpp"
#include "pins.cpp"
#include "pixels.cpp"
#include "text.cpp"
#include "wifi.cpp"
