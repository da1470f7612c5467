# The front door. CMake does the building; see README.md.
JOBS := $(shell nproc 2>/dev/null || echo 2)

.PHONY: build run test format clean

build:
	@scripts/setup build
	@test -f build/build.ninja || cmake -S . -B build -G Ninja
	@cmake --build build

test: build
	@scripts/setup test
	@ctest --test-dir build --output-on-failure -j $(JOBS)

format:
	@find $(wildcard include src tests bench cmake examples) -name '*.[ch]' | xargs clang-format -i

clean:
	rm -rf build
