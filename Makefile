# The front door. CMake does the building; see README.md.
JOBS := $(shell nproc 2>/dev/null || echo 2)
PREFIX ?= /usr/local

.PHONY: build program run test install deb reference format clean

build: program
	@cmake --build build

program:
	@scripts/setup build
	@test -f build/build.ninja || cmake -S . -B build -G Ninja
	@cmake --build build --target windup_program

run: program
	@scripts/play games/belfry

test: build
	@scripts/setup test
	@ctest --test-dir build --output-on-failure -j $(JOBS)

# It builds as the user, and asks for root only to copy into a folder that needs it.
install: program
	@mkdir -p "$(DESTDIR)$(PREFIX)" 2>/dev/null && test -w "$(DESTDIR)$(PREFIX)" || as_root=sudo; \
	$$as_root env DESTDIR="$(DESTDIR)" cmake --install build --prefix "$(PREFIX)"
	@rm -f build/install_manifest.txt

deb: program
	@scripts/setup deb
	@rm -f build/windup_*.deb
	@cd build && cpack

reference: program
	@scripts/write-reference docs/reference.md

format:
	@find $(wildcard include src tests bench cmake examples) -name '*.[ch]' -o -name '*.cpp' | xargs clang-format -i

clean:
	rm -rf build
