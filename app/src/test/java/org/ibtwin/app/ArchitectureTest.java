package org.ibtwin.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final Map<String, Integer> FLOORS = Map.ofEntries(
            Map.entry("fabric", 1),
            Map.entry("wire", 1),
            Map.entry("workload", 1),
            Map.entry("bridge", 2),
            Map.entry("design", 2),
            Map.entry("formats", 2),
            Map.entry("routing", 2),
            Map.entry("sim", 2),
            Map.entry("health", 3),
            Map.entry("manager", 3),
            Map.entry("twin", 4),
            Map.entry("app", 5));

    static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/") && !location.contains("/testkit/"))
            .importPackages("org.ibtwin");

    @Test
    void eachModuleUsesOnlyModulesOnLowerFloors() {
        assertThat(PRODUCT.stream().map(ArchitectureTest::module).distinct())
                .contains("fabric", "app")
                .isSubsetOf(FLOORS.keySet());
        assertThat(PRODUCT.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
                .filteredOn(use -> use.getTargetClass().getPackageName().startsWith("org.ibtwin."))
                .filteredOn(use -> !mayUse(module(use.getOriginClass()), module(use.getTargetClass())))
                .isEmpty();
    }

    @Test
    void staticFieldsAreFinal() {
        fields().that().areStatic().should().beFinal().check(PRODUCT);
    }

    @Test
    void noStaticFieldHoldsAnObjectThatExistsToChange() {
        DescribedPredicate<JavaClass> changeable = DescribedPredicate.describe(
                "exists to change",
                type -> type.getPackageName().startsWith("java.util.concurrent")
                        || type.isAssignableTo(RandomGenerator.class)
                        || type.isAssignableTo(ThreadLocal.class)
                        || type.isAssignableTo(Appendable.class)
                        || type.getName().matches("java\\.util\\.(Array(List|Deque)|(Linked|Hash|Tree)\\w+|BitSet)"));
        noFields().that().areStatic().should().haveRawType(changeable).check(PRODUCT);
    }

    @Test
    void theCommandLineHasNoPublicTypeButMain() {
        classes()
                .that()
                .resideInAPackage("org.ibtwin.app")
                .and()
                .haveModifier(JavaModifier.PUBLIC)
                .should()
                .be(Main.class)
                .check(PRODUCT);
    }

    private static boolean mayUse(String user, String used) {
        return user.equals(used) || FLOORS.get(user) > FLOORS.getOrDefault(used, Integer.MAX_VALUE);
    }

    private static String module(JavaClass type) {
        return type.getPackageName().split("\\.", -1)[2];
    }
}
