package org.ibtwin.manager.internal;

/** Hears what a manager does. It is called in the midst of that work, so it must not call the manager's MAD methods. */
@FunctionalInterface
public interface ManagerListener {
    void on(long nowPs, ManagerEvent event);
}
