package org.ibtwin.wire.internal;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The records in an administrator's answer. A table is one MAD of any length, which the kernel sends in segments. */
public final class SaTable {
    /** The buffer of ibsim's shim is too short for a MAD. Past this, a client reads whatever lies in its heap. */
    private static final int SHIM_INTACT_BYTES = 224;

    private SaTable() {}

    /** Answers a request with records of one size. Only the answer to a GetTable may have more than one. */
    public static Mad answer(Mad request, int status, List<Struct> records) {
        int recordBytes = records.isEmpty() ? 0 : records.getFirst().length();
        boolean isTable = request.method() == MadMethod.GET_TABLE && status == MadStatus.OK;
        byte[] bytes = new byte[isTable ? SaHeader.BYTES + records.size() * recordBytes : Mad.BYTES];
        Struct answer = Struct.over(bytes)
                .put(request.response(status).whole().slice(0, Mad.HEADER_BYTES))
                .set(SaHeader.RECORD_WORDS, recordBytes / Long.BYTES)
                .set(SaHeader.COMPONENT_MASK, request.whole().getLong(SaHeader.COMPONENT_MASK));
        if (isTable) {
            answer.set(SaHeader.RMPP_VERSION, 1)
                    .set(SaHeader.RMPP_TYPE, SaHeader.RMPP_TYPE_DATA)
                    .set(SaHeader.RMPP_ACTIVE, true);
        }
        for (int index = 0; index < records.size(); index++) {
            answer.slice(SaHeader.BYTES + index * recordBytes, recordBytes).put(records.get(index));
        }
        return Mad.of(bytes);
    }

    /** Views the records of an answer. */
    public static List<Struct> records(Mad answer) {
        int recordBytes = recordBytes(answer);
        int room = recordBytes == 0 ? 0 : (answer.length() - SaHeader.BYTES) / recordBytes;
        return IntStream.range(0, isTable(answer) ? room : Math.min(room, 1))
                .mapToObj(index -> answer.data().slice(index * recordBytes, recordBytes))
                .toList();
    }

    /** Cuts a table to the whole records that reach a client of ibsim's shim unspoiled. Other MADs stay as they are. */
    public static Mad cutForShim(Mad mad) {
        if (!isTable(mad) || mad.length() <= SHIM_INTACT_BYTES || recordBytes(mad) == 0) {
            return mad;
        }
        int records = (SHIM_INTACT_BYTES - SaHeader.BYTES) / recordBytes(mad);
        return Mad.of(Arrays.copyOf(mad.toBytes(), SaHeader.BYTES + records * recordBytes(mad)));
    }

    private static boolean isTable(Mad mad) {
        return mad.managementClass() == MadClass.ADMINISTRATION
                && mad.method() == MadMethod.answerTo(MadMethod.GET_TABLE);
    }

    private static int recordBytes(Mad answer) {
        return answer.whole().get(SaHeader.RECORD_WORDS) * Long.BYTES;
    }
}
