package org.ibtwin.app.browser;

import org.ibtwin.testkit.Chromium;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives each test a {@link Page}, and fails the test if it leaves an error in the browser's console. All tests share one
 * browser, which starts when the first needs it.
 */
public final class Browser implements ParameterResolver, AfterTestExecutionCallback {
    private static final Namespace NAMESPACE = Namespace.create(Browser.class);

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
        return parameter.getParameter().getType() == Page.class;
    }

    @Override
    public Page resolveParameter(ParameterContext parameter, ExtensionContext test) {
        Chromium chromium =
                test.getRoot().getStore(NAMESPACE).computeIfAbsent(Chromium.class, _ -> new Chromium(), Chromium.class);
        return test.getStore(NAMESPACE).computeIfAbsent(Page.class, _ -> new Page(chromium.driver()), Page.class);
    }

    /** Comes before the test's own clean-up, so that the page is gone by the time its server stops. */
    @Override
    public void afterTestExecution(ExtensionContext test) {
        Page page = test.getStore(NAMESPACE).get(Page.class, Page.class);
        if (page != null) {
            page.leave();
        }
    }
}
