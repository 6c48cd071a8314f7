MVN = ./mvnw --batch-mode --no-transfer-progress
FSMITH = target/fsmith/bin/fsmith
SOURCES = pom.xml $(shell find src/main src/launcher templates)
SIMULATORS = iverilog verilator g++ yosys ghdl
PREFIX = /usr/local
SEED = 1
ROUNDS = 1

.DELETE_ON_ERROR:
.PHONY: build demo test analyse style compile-tests format install release library bench clean

build: $(FSMITH)

$(FSMITH): $(SOURCES)
	@src/build/install-tools javac
	rm -rf target/fsmith
	$(MVN) --quiet -Dmaven.test.skip=true package
	mkdir -p target/fsmith/bin
	cp src/launcher/fsmith $@
	$@ --archive-classes

# examples/options gives each example's file and any further options.
demo: build
	@src/build/install-tools $(SIMULATORS)
	@grep -v '^#' examples/options | while read -r file options; do \
	  set -- $(FSMITH) generate examples/$$file --name $${file%.*} $$options --simulate icarus,verilator; \
	  echo; echo "$$*"; "$$@" || exit; \
	done

# The analysis takes longest, so the build and the other checks run beside it.
# ROUNDS=2 tries twice as many cases, and the slowest tests too.
test:
	@src/build/install-tools javac $(SIMULATORS) dot cadical nextpnr-ice40 icepack chromium firefox fst2vcd
	@$(MVN) --version
	@$(MAKE) --no-print-directory -j2 analyse style compile-tests
	$(MVN) -Drounds=$(ROUNDS) surefire:test

# The classes are removed first, so that the analysis sees every file.
analyse:
	rm -rf target/analysis
	$(MVN) -Panalyse compile

style:
	$(MVN) spotless:check checkstyle:check

compile-tests: build
	$(MVN) --quiet test-compile

format:
	$(MVN) --quiet spotless:apply

install: build
	mkdir -p "$(PREFIX)/bin" "$(PREFIX)/lib"
	rm -rf "$(PREFIX)/lib/fsmith"
	cp -R target/fsmith "$(PREFIX)/lib/fsmith"
	ln -sf ../lib/fsmith/bin/fsmith "$(PREFIX)/bin/fsmith"
	"$(PREFIX)/bin/fsmith" --archive-classes
	mkdir -p "$(PREFIX)/share/bash-completion/completions"
	"$(PREFIX)/bin/fsmith" completion > "$(PREFIX)/share/bash-completion/completions/fsmith"

# The class archive suits only the Java that made it, so it stays behind.
release: build
	name=$$($(FSMITH) --version | tr ' ' -) && rm -rf target/$$name && cp -R target/fsmith target/$$name && \
	  rm -f target/$$name/lib/*.jsa && cp -R README.md CHANGELOG.md docs examples templates target/$$name && \
	  tar -czf target/$$name.tar.gz -C target $$name && rm -rf target/$$name && echo target/$$name.tar.gz

# Puts the jar, its sources and its Javadoc into the local Maven repository.
library:
	@src/build/install-tools javac
	$(MVN) --quiet -Plibrary -Ddistribution=target/library -Dmaven.test.skip=true install

bench: build
	rm -rf target/test-classes
	$(MVN) --quiet -Pbench test-compile dependency:build-classpath
	java -cp "target/test-classes:target/classes:$$(cat target/bench.classpath)" org.openjdk.jmh.Main \
	  -p seed=$(SEED) -v SILENT -rf text -rff target/jmh.txt && cat target/jmh.txt
	java -cp target/test-classes:target/fsmith/lib/fsmith.jar fsmith.bench.Benchmarks $(FSMITH) $(SEED)
	java -cp target/test-classes:target/fsmith/lib/fsmith.jar fsmith.bench.Comparisons $(SEED)
	rm -rf target/test-classes target/generated-test-sources

clean:
	rm -rf target
