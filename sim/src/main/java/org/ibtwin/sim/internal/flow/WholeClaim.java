package org.ibtwin.sim.internal.flow;

/** A claim on a path that is taken as a whole, by one flow. */
final class WholeClaim implements Claim {
    private final FairShares shares;
    private final Flow flow;

    private Path path;
    private boolean isHeld;

    WholeClaim(FairShares shares, Path path, Packing packing, RateListener rateListener) {
        this.shares = shares;
        this.path = path;
        this.flow = new Flow(path.uses(packing, 1), rateListener);
    }

    @Override
    public boolean tryToServe(Route route, Packing packing) {
        boolean fits = route.branches().isEmpty() && flow.makes(route.out().uses(packing, 1));
        path = fits ? route.out() : path;
        return fits;
    }

    @Override
    public void hold() {
        if (isHeld) {
            flow.rateListener.setRate(flow.rate);
        } else {
            isHeld = true;
            shares.add(flow);
        }
    }

    @Override
    public void release() {
        if (isHeld) {
            isHeld = false;
            shares.remove(flow);
        }
    }

    @Override
    public void count(double bytes, double packets) {
        path.countData(bytes, packets);
    }
}
