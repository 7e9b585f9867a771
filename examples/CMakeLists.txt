cmake_minimum_required(VERSION 3.21)

set(CMAKE_HIP_ARCHITECTURES
  gfx90a:xnack-
  gfx942
  gfx1030
  gfx1100:xnack+
)

project(signal LANGUAGES CXX HIP)

add_library(signal SHARED src/saxpy.hip src/filter.hip)
target_compile_features(signal PUBLIC cxx_std_17)
