package dev.sluice.split;

/** No cut at all. */
final class SingleStrategy implements SplitStrategy {
    @Override
    public Splits split(SplitRequest request) {
        return Splits.single("the spec asks for one split");
    }
}
