#pragma once

namespace clview::examples {

inline constexpr const char* view = R"(Examples:
  clview                                    the built-in Mars, spinning
  clview photo.jpg -f gaussian:4 -f gray    a chain to edit live
  clview photo.jpg -f custom:swirl.cl       your own kernel, reloaded when you save it
  clview apply in.png -o out.png -f rotate:90,canvas=expand

Keys: Left and Right turn, Space spins, K takes the next preset, R records, Tab hides the panel, Esc quits.
'clview filters' lists the filters, and 'clview COMMAND --help' describes a command.)";

inline constexpr const char* apply = R"(Examples:
  clview apply in.png -o out.jpg -f unsharp:2,amount=0.7
  clview apply *.jpg -o blurred/ -f gaussian:4
  clview apply scan.tif -o edges.tif --depth float -f convolve:sobel-x
  clview apply in.png -o out.png -f 'convolve:weights=1,2,1;2,4,2;1,2,1')";

inline constexpr const char* verify = R"(Examples:
  clview verify --method all                every kind of filter, on built-in pictures
  clview verify photo.jpg -f gaussian:20    one filter, on your picture
  clview verify -f custom:blur.cl --against box:1
  clview verify -f custom:blur.cl --memory)";

inline constexpr const char* tune = R"(Examples:
  clview tune --size 3840x2160 -f custom:blur.cl
  clview tune -f custom:blur.cl --sweep group=8x8,16x16 --sweep define.UNROLL=1:4 --against box:1)";

inline constexpr const char* report = R"(Examples:
  clview report frames.csv                  a row for each method, route and chain in it
  clview report before.csv after.csv -o chart.svg)";

inline constexpr const char* bench = R"(Examples:
  clview bench --size 3840x2160 -f gaussian:4 --method all
  clview bench --size 1920x1080 --noise 16,translucent -f rotate:30 --json
  clview bench photo.jpg -f disc --sweep radius=1:31:2 --csv --chart disc.svg > disc.csv)";

}  // namespace clview::examples
