package dev.lockstep.testing;

import com.google.common.reflect.Reflection;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.rpc.RpcSystem;
import org.apache.flink.runtime.rpc.RpcSystemLoader;
import org.apache.flink.runtime.rpc.pekko.PekkoRpcSystemLoader;
import org.apache.flink.util.ShutdownHookUtil;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Flink unpacks and loads Pekko anew for each embedded cluster, which is most of a small job's cost. Tests do it once. */
public final class SharedRpcLoader implements RpcSystemLoader {
    private static @Nullable RpcSystem shared;

    @Override
    public int getLoadPriority() {
        return -1;
    }

    @Override
    public RpcSystem loadRpcSystem(Configuration configuration) {
        RpcSystem system = shared();
        return Reflection.newProxy(
                RpcSystem.class,
                (proxy, method, arguments) ->
                        method.getName().equals("close") ? null : method.invoke(system, arguments));
    }

    private static synchronized RpcSystem shared() {
        if (shared == null) {
            shared = new PekkoRpcSystemLoader().loadRpcSystem(new Configuration());
            ShutdownHookUtil.addShutdownHook(shared, "Pekko", LoggerFactory.getLogger(SharedRpcLoader.class));
        }
        return shared;
    }
}
