package dev.sluice.load;

/** The table becomes the rows that were read. */
final class OverwriteMode implements LoadMode {
    @Override
    public boolean keepsRows() {
        return false;
    }

    @Override
    public boolean matchesByKey() {
        return false;
    }

    @Override
    public Change change(Delivery delivery) {
        return Change.replacingAll(delivery);
    }
}
