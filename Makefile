# Short commands for a checkout. CMake does the building.
BUILD ?= build
OCTAVE ?= octave-cli
JOBS ?= $(shell nproc)
export OCTAVE JOBS

VERSION := $(shell sed -n 's/^Version: //p' DESCRIPTION)
RELEASE := gpumex-$(VERSION)
PACKAGE = $(abspath $(BUILD))/package
APT_PACKAGES := cmake ninja-build g++ python3 octave octave-dev libopenblas-dev libfftw3-dev libfmt-dev \
  libxxhash-dev libgtest-dev

.PHONY: all setup demo with-tests test bench dist lint clean
.NOTPARALLEL:

all:
	cmake -S . -B "$(BUILD)" -G Ninja $(CMAKE_FLAGS)
	cmake --build "$(BUILD)" -j $(JOBS)

setup:
	tools/install-packages $(APT_PACKAGES)

demo: setup all
	"$(OCTAVE)" --norc --quiet --no-history --path "$(PACKAGE)" examples/demo.m

with-tests: setup
	$(MAKE) all CMAKE_FLAGS="$(CMAKE_FLAGS) -DGPUMEX_TESTS=ON"

test: with-tests
	for unit in "$(BUILD)"/unit/*_test; do "$$unit" --gtest_brief=1 || exit; done
	tests/run "$(PACKAGE)"

bench: setup all
	python3 bench/run.py "$(PACKAGE)"
	python3 bench/families.py "$(PACKAGE)"
	"$(OCTAVE)" --norc --quiet --no-history --path "$(PACKAGE)" bench/shapes.m
	"$(OCTAVE)" --norc --quiet --no-history --path "$(PACKAGE)" --path bench --path tests/mex --eval mex_overhead
	"$(OCTAVE)" --norc --quiet --no-history --path "$(PACKAGE)" bench/checker.m

dist:
	mkdir -p "$(BUILD)"
	tar -czf "$(BUILD)/$(RELEASE).tar.gz" --transform 's,^,$(RELEASE)/,' --owner=0 --group=0 \
	  DESCRIPTION INDEX COPYING CMakeLists.txt cmake include inst src

lint: with-tests
	tools/lint "$(BUILD)"

clean:
	rm -rf "$(BUILD)"
