package fsmith;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import fsmith.learn.Learner;
import fsmith.pipeline.Certifier;
import fsmith.pipeline.Selector;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("fsmith");

  /** A package, the project's packages that it may use, and the libraries. */
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          model,           ,
          format..,        format.. rtl syntax,             tools.jackson.. org.apache.. de.siegmar..
          check,           ,
          pattern,         ,
          pattern.circuit, rtl,
          learn,           check,
          learn.merge,     learn,
          learn.exact,     learn,
          learn.mdl,       learn,
          learn.hmm,       learn learn.merge,
          learn.table,     learn learn.merge,
          learn.homing,    learn learn.merge,
          learn.noise,     learn learn.merge learn.hmm learn.mdl,
          learn.portfolio, learn.. check,
          learn.choi,      learn learn.cover,
          learn.cover,     learn pattern,             org.sat4j..
          learn.ufsa,      learn learn.exact,
          learn.positive,  learn check pattern,
          learn.counting,  learn learn.positive pattern format.pattern,
          learn.neural,    learn learn.merge learn.exact learn.positive check pattern, org.ejml..
          learn.marks,     learn check format.pattern,
          learn.sketch,    learn rtl,
          learn.registers..,       learn.. check rtl,      org.ejml..
          learn.registers.signal,  ,
          learn.registers.fit,     learn learn.registers.signal,
          learn.registers.propose, learn learn.registers.signal learn.registers.fit learn.portfolio check, org.ejml..
          template,        ,                          com.hubspot.. org.apache..
          tools,           ,                          org.apache..
          syntax,          rtl,                       org.apache..
          rtl..,           ,
          hardware,        rtl.. syntax template tools check,
          proof,           rtl hardware tools check format..,
          picture,         template format.. check rtl,   org.eclipse..
          semantics,       root learn.. check pattern format.. hardware rtl,
          pipeline,        root semantics learn.. check pattern.. format.. picture template,
          active,          root active.. pipeline semantics learn learn.exact check format.. hardware tools proof,
          active.oracle,   root pipeline learn format.. hardware tools,
          active.flat,     active.oracle learn learn.table,
          active.stimulus, rtl,
          root,            pipeline semantics active check format.. hardware proof picture tools,
          automatalib,     ,                          net.automatalib..
          cli,             root,                      picocli..
          """)
  void packagesUseOnlyWhatTheyMay(String owner, String packages, String libraries) {
    Stream<String> own = words(owner + " model " + packages).map(ArchitectureTest::qualified);
    Stream<String> others = words("java.. org.jspecify.. " + libraries);
    classes()
        .that()
        .resideInAPackage(qualified(owner))
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(Stream.concat(own, others).toArray(String[]::new))
        .check(PRODUCT);
  }

  private static Stream<String> words(String text) {
    return Stream.of(text.split(" +")).filter(word -> !word.equals("null"));
  }

  private static String qualified(String name) {
    return name.equals("root") ? "fsmith" : "fsmith." + name;
  }

  @Test
  void theRootHoldsOnlyPublicTypes() {
    classes()
        .that()
        .resideInAPackage("fsmith")
        .and()
        .areTopLevelClasses()
        .and()
        .doNotHaveSimpleName("package-info")
        .should()
        .bePublic()
        .check(PRODUCT);
  }

  @Test
  void onlyTheCertifierStatesClaims() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Certifier.class)
        .should()
        .callConstructorWhere(target(owner(type(Inference.class).or(type(Claims.class)))))
        .check(PRODUCT);
  }

  @Test
  void onlyTheSelectorChoosesALearner() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Selector.class)
        .should()
        .callConstructorWhere(target(owner(assignableTo(Learner.class))))
        .check(PRODUCT);
  }

  @Test
  void theModuleExportsOnlyTheApi() throws IOException {
    try (InputStream file = Files.newInputStream(Path.of("target/classes/module-info.class"))) {
      assertThat(ModuleDescriptor.read(file).exports())
          .extracting(ModuleDescriptor.Exports::source)
          .containsExactlyInAnyOrder("fsmith", "fsmith.model", "fsmith.automatalib");
    }
  }

  @Test
  void onlyTheCommandLinePrintsOrIsKnownToItself() {
    noClasses()
        .that()
        .resideOutsideOfPackage("fsmith.cli")
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .orShould()
        .dependOnClassesThat()
        .resideInAPackage("fsmith.cli")
        .check(PRODUCT);
  }
}
