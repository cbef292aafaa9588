# shellcheck shell=bash
# Starts a one-node cluster in the current folder, from base.tar and plaza.tar. Source it only under 'isolate'.
# KUBECONFIG then has two contexts: admin, and tester, who has no rights yet.

node_ip=10.99.0.1

# await WHAT COMMAND...: repeats a command until it succeeds, for up to two minutes.
await() {
    local what=$1 deadline=$((SECONDS + 120))
    shift
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || { tail -n 8 ./*.log >&2; fail "Gave up waiting for $what."; }
        sleep 0.5
    done
}

start_network() {
    ip link set lo up
    ip address add $node_ip/32 dev lo
    echo 1 >/proc/sys/net/ipv4/ip_forward
    mkdir cni
    cat >cni/pods.conflist <<EOF
{"cniVersion": "0.4.0", "name": "pods", "plugins": [
    {"type": "ptp", "ipam": {"type": "host-local", "subnet": "10.99.1.0/24"}}]}
EOF
}

start_control_plane() {
    openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 1 -subj /CN=plaza-check \
        -addext subjectAltName=IP:127.0.0.1 2>/dev/null
    export KUBECONFIG=$PWD/kubeconfig KUBECACHEDIR=$PWD/cache
    kubectl config set-cluster check --server=https://127.0.0.1:6443 --certificate-authority=cert.pem
    local user token
    for user in admin:system:masters tester:testers; do
        token=$(openssl rand -hex 16)
        echo "$token,${user%%:*},${user%%:*},${user#*:}" >>users.csv
        kubectl config set-credentials "${user%%:*}" --token="$token"
        kubectl config set-context "${user%%:*}" --cluster=check --user="${user%%:*}" --namespace=load
    done
    kubectl config use-context admin

    etcd --data-dir /var/lib/etcd --listen-client-urls http://127.0.0.1:2379 --listen-peer-urls http://127.0.0.1:2380 \
        --advertise-client-urls http://127.0.0.1:2379 &>etcd.log &
    kube-apiserver --etcd-servers=http://127.0.0.1:2379 --bind-address=127.0.0.1 --advertise-address=$node_ip \
        --tls-cert-file=cert.pem --tls-private-key-file=key.pem --token-auth-file=users.csv --authorization-mode=RBAC \
        --service-account-key-file=cert.pem --service-account-signing-key-file=key.pem --service-account-issuer=check \
        --service-cluster-ip-range=10.99.2.0/24 --kubelet-preferred-address-types=InternalIP &>apiserver.log &
    await 'the API server' kubectl get --raw /readyz
    kube-controller-manager --kubeconfig="$KUBECONFIG" --secure-port=0 --leader-elect=false \
        --service-account-private-key-file=key.pem --flex-volume-plugin-dir="$PWD/volumes" &>controller-manager.log &
    kube-scheduler --kubeconfig="$KUBECONFIG" --secure-port=0 --leader-elect=false &>scheduler.log &
}

start_runtime() {
    cat >containerd.toml <<EOF
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "docker.io/library/base:local"
restrict_oom_score_adj = true
disable_apparmor = true
cni = {bin_dir = "/usr/lib/cni", conf_dir = "$PWD/cni"}
EOF
    containerd --config containerd.toml &>containerd.log &
    await containerd ctr version
    ctr --namespace k8s.io images import base.tar
    ctr --namespace k8s.io images import plaza.tar
}

start_kubelet() {
    cat >kubelet.yaml <<EOF
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
address: $node_ip
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
cgroupsPerQOS: false
enforceNodeAllocatable: []
evictionHard: {memory.available: 1Mi}
failCgroupV1: false
failSwapOn: false
localStorageCapacityIsolation: false
makeIPTablesUtilChains: false
oomScoreAdj: $(cat /proc/self/oom_score_adj)
resolvConf: ""
volumePluginDir: $PWD/volumes
EOF
    kubelet --config kubelet.yaml --kubeconfig "$KUBECONFIG" --hostname-override node --node-ip $node_ip &>kubelet.log &
    await 'the node' kubectl wait --for=condition=Ready node/node --timeout=1s
}

{
    start_network
    start_runtime
    start_control_plane
    start_kubelet
    kubectl create namespace load
    kubectl label namespace load pod-security.kubernetes.io/enforce=restricted
    await 'the namespace' kubectl get serviceaccount default
} >/dev/null
