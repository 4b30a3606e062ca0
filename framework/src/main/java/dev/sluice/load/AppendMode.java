package dev.sluice.load;

import dev.sluice.load.Change.Addition;
import dev.sluice.load.Diff.Verdict;
import dev.sluice.report.RunReport;
import java.util.List;

/** Rows are only added. With a watermark, one that the table has already, value for value, is not added again. */
final class AppendMode implements LoadMode {
    @Override
    public boolean keepsRows() {
        return true;
    }

    @Override
    public boolean matchesByKey() {
        return false;
    }

    @Override
    public Change change(Delivery delivery) {
        Arrivals arrivals = delivery.arrivals();
        if (delivery.plan().replacesRows()) {
            return Change.replacingAll(delivery);
        }
        if (delivery.plan().subject().watermark() == null) {
            return new Change(
                    new RunReport.Rows(0, arrivals.count(), 0, 0),
                    false,
                    Positions.none(),
                    Positions.none(),
                    List.of(Addition.of(arrivals, Positions.none())));
        }
        Diff diff = Diff.byValues(delivery, live(delivery.plan().pipeline().sink()));
        Addition added = Addition.of(arrivals.without(diff.arrived(Verdict.SAME)), diff.arrived(Verdict.FILLED));
        return new Change(
                Change.counts(arrivals, diff, Positions.none()),
                false,
                diff.held(Verdict.FILLED),
                Positions.none(),
                List.of(added));
    }
}
