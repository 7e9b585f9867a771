FROM rocm/dev-ubuntu-24.04:6.4.3-complete

ENV PYTORCH_ROCM_ARCH="gfx90a;gxf942;gfx1030"

COPY . /src
RUN cmake -S /src -B /build -DCMAKE_HIP_ARCHITECTURES="gfx90a:xnack" \
 && cmake --build /build
