FROM gcr.io/oss-fuzz-base/base-builder:v1
RUN apt-get update && apt-get install -y --no-install-recommends \
    cmake libboost-graph-dev libfmt-dev ninja-build nlohmann-json3-dev zip
COPY . $SRC/c3check
WORKDIR $SRC/c3check
COPY .clusterfuzzlite/build.sh $SRC/
