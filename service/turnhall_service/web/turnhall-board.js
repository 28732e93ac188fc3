/* Built from clients/web. Third-party licences: licences.txt */
var S,kt,Qn,U,Ne,xe,Mt,ve,St,qe,Be,Jn,re=Symbol.for("pv"),we={},ke=[],eo=/^m(i|n|o|s|text|space)$/,Et=Array.isArray,je=ke.slice,G=Object.assign;function W(e){e&&e.parentNode&&e.remove()}function Tt(e,t,n){var o,a,r,i={},s=arguments.length;for(r in t)r=="key"?o=t[r]:r=="ref"&&typeof e!="function"?a=t[r]:i[r]=t[r];return s>2&&(i.children=s>3?je.call(arguments,2):n),oe(e,i,o,a,null)}function oe(e,t,n,o,a){var r={type:e,props:t,key:n,ref:o,__k:null,__:null,__b:0,__e:null,__c:null,constructor:re,__v:a||++kt,__i:-1,__u:0};return!a&&S.vnode&&S.vnode(r),r}function T(e){return e.children}function be(e,t){this.props=e,this.context=t,this.__g=0}function X(e,t){if(t!=null){for(var n;t<e.__k.length;t++)if((n=e.__k[t])&&n.__e)return n.__e;if(typeof e.type!="function"||e.props.__P)return null}return e.__&&X(e.__,e.__i+1)}function xt(e){(8&e.__g||(e.__g|=8,U.push(e),xe++))&&Ne==S.debounceRendering||((Ne=S.debounceRendering)||queueMicrotask)(Pt)}function Pt(){try{for(var e,t,n,o,a,r,i,s=1;U.length;)if(S.__k&&S.__k(),U.length>s&&U.sort(Mt),e=U.shift(),s=U.length,e&&8&e.__g&&(a=e.__P)&&(o=(t=e.__v).__e,r=[],i=[],(n=G({constructor:re},t)).__v=t.__v+1,S.vnode&&S.vnode(n),Ue(a,n,t,e.__n,a.namespaceURI,32&t.__u?[o]:null,r,o||X(t),32&t.__u,i),n.__v=t.__v,n.__.__k[n.__i]=n,zt(r,n,i),t.__=t.__e=null,n.__e!=o))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,n.__k.some(function(l){return l&&(n.__e=l.__e)})}finally{(xe=U.length)&&(Ne||queueMicrotask)(Pt)}}function Ct(e,t,n,o,a,r,i,s,l,p,u){var h,f,d,m,_,g,b,x=o.__k||ke;for(Et(t)||(t=[t]),l=to(n,t,x,l,g=t.length),h=0;h<g;h++)(d=n.__k[h])!=null&&(f=~d.__i&&x[d.__i]||we,d.__i=h,b=Ue(e,d,f,a,r,i,s,l,p,u),m=d.__e,(f.ref!=d.ref||8&f.__u)&&(f.ref&&Ke(f.ref,null,d,f),d.ref&&u.push(d.ref,d.__c||m,d)),_=_||m,!(4&d.__u)||d.__v&&l&&l==f.__e&&typeof d.type=="function"?typeof d.type=="function"&&b!==void 0?l=b:m&&(l=m.nextSibling):l=Ot(d,l,e,!f.__v),f.__&&(f.__=f.__e=null),d.__u&=-21);return n.__e=_,l}function to(e,t,n,o,a){var r,i,s,l,p,u,h,f,d,m=n.length,_=m,g=0,b=0,x=e.__k=Array(a);for(r=0;r<a;r++)(i=t[r])!=null&&typeof i!="boolean"&&typeof i!="function"?(typeof i!="object"||i.constructor===String?i=x[r]=oe(null,i):Et(i)?i=x[r]=oe(T,{children:i}):i.constructor===re&&i.__b?i=x[r]=oe(i.type,i.props,i.key,i.ref,i.__v):x[r]=i,l=r+g,i.__=e,i.__b=e.__b+1,s=null,~(p=i.__i=no(i,n,l,_))&&(_--,(s=n[p])&&(s.__u|=2)),s&&s.__v?(i.__u|=16,p==l-1?g--:p==l+1?g++:p!=l&&(p>l?g--:g++,b=1)):(~p||(a>m?g--:a<m&&g++),typeof i.type!="function"&&(i.__u|=4))):x[r]=null;if(b){for(u=[],h=[],r=0;r<a;r++)if((i=x[r])&&16&i.__u){for(g=0,f=u.length;g<f;)u[d=g+f>>1]<i.__i?g=d+1:f=d;u[g]=i.__i,h[r]=g+1}for(g=u.length;r--;)h[r]&&(h[r]==g?g--:x[r].__u|=4)}if(_)for(r=0;r<m;r++)!(s=n[r])||2&s.__u||(s.__e==o&&(o=X(s)),Ze(s,s));return o}function Ot(e,t,n,o){var a,r,i,s,l;if(typeof e.type=="function"){if(e.props.__P)return t;if(a=e.__k)for(r=0;r<a.length;r++)(i=a[r])&&(i.__=e,t=Ot(i,t,n,!1));return t}for(t&&!t.parentNode&&(t=X(e))&&!t.parentNode&&(t=null),s=e.__e,l=t;l&&l.nodeType==8;)l=l.nextSibling;for(s!=l&&(!o&&n.moveBefore&&s.parentNode?n.moveBefore(s,t):n.insertBefore(s,t||null)),t=s;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s"););return t}function no(e,t,n,o){var a,r=e.key,i=e.type,s=t[n],l=s&&!(2&s.__u);if(s===null&&r==null||l&&r==s.key&&i==s.type)return n;if(o>(l?1:0)){for(a=n-1;a>=0;a--)if((s=t[a])&&!(2&s.__u)&&r==s.key&&i==s.type)return a;for(a=n+1;a<t.length;a++)if((s=t[a])&&!(2&s.__u)&&r==s.key&&i==s.type)return a}return-1}function wt(e,t,n){n==null&&(n=""),t[0]=="-"?e.setProperty(t,n):e[t]=n}function _e(e,t,n,o,a){var r,i;if(t=="style")if(typeof n=="string")e.style.cssText=n;else{if(typeof o=="string"&&(e.style.cssText=o=""),o)for(t in o)n&&t in n||wt(e.style,t);if(n)for(t in n)o&&n[t]===o[t]||wt(e.style,t,n[t])}else if(t[0]=="o"&&t[1]=="n")typeof n!="function"&&(n=null),(e.__e||(e.__e={}))[t]=n,n&&typeof o=="function"||(i=Be[t]||(Be[t]=oo(t)),(e.__a||(e.__a={}))[t]=qe,r=t!=(t=t.replace(St,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),n?e.addEventListener(t,i,r):e.removeEventListener(t,i,r));else{if(a=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="height"&&t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&t[4]!="-"?e.removeAttribute(t):e.setAttribute(t,t=="popover"&&n==1?"":n)}}function oo(e){return function(t){var n=this.__e;if(n){if(n=n[e],t[ve]==null)t[ve]=qe++;else if(t[ve]<this.__a[e])return;return n(S.event?S.event(t):t)}}}function Ue(e,t,n,o,a,r,i,s,l,p){var u,h,f,d,m,_,g,b,x,v,w,E,z,y,M,F,k,C,O=t.type;if(t.constructor!==re)return null;128&n.__u&&(l=32&n.__u,u=n.__c.__z)&&(t.__u|=l,h=r=[],u.nodeType==8?s=ye(u,r):r.push(u),s=r[0]||s),(u=S.__b)&&u(t);e:if(typeof O=="function"){f=i.length;try{if(b=t.props,x=(u=O.prototype)&&u.render,v=(u=O.contextType)&&o[u.__c],w=u?v?v.props.value:u.__:o,(d=n.__c)?(t.__c=d,2&d.__g&&(d.__g|=1)):(x?t.__c=d=new O(b,w):(t.__c=d=new be(b,w),d.constructor=O,d.render=ao),v&&v.sub(d),d.state||(d.state={}),d.__n=o,d.__g|=8,d.__h=[],d.__k=[]),x&&(d.__s||(d.__s=d.state),O.getDerivedStateFromProps&&(d.__s==d.state&&(d.__s=G({},d.__s)),G(d.__s,O.getDerivedStateFromProps(b,d.__s)))),m=d.props,_=d.state,d.__v=t,n.__c){if(b!==m&&x&&!O.getDerivedStateFromProps&&d.componentWillReceiveProps&&d.componentWillReceiveProps(b,w),t.__v==n.__v&&!(8&d.__g)||!(4&d.__g)&&d.shouldComponentUpdate&&d.shouldComponentUpdate(b,d.__s,w)===!1){t.__v!=n.__v&&(d.props=b,d.state=d.__s,d.__g&=-9),t.__e=n.__e,t.__k=n.__k,t.__k.some(function($){$&&($.__=t)}),ke.push.apply(d.__h,d.__k),d.__k=[],d.__h.length&&i.push(d),s=X(n);break e}d.componentWillUpdate&&d.componentWillUpdate(b,d.__s,w),x&&d.componentDidUpdate&&d.__h.push(function(){d.componentDidUpdate(m,_,g)})}else x&&!O.getDerivedStateFromProps&&d.componentWillMount&&d.componentWillMount(),x&&d.componentDidMount&&d.__h.push(d.componentDidMount);d.context=w,d.props=b,d.__P=e,d.__g&=-5,E=S.__r,z=x?1:25;do d.__g&=-9,E&&E(t),u=d.render(d.props,d.state=d.__s,d.context);while(8&d.__g&&--z);x&&(ke.push.apply(d.__h,d.__k),d.__k=[]),d.state=d.__s,d.getChildContext&&(o=G({},o,d.getChildContext())),x&&n.__c&&d.getSnapshotBeforeUpdate&&(g=d.getSnapshotBeforeUpdate(m,_)),y=u&&u.type===T&&u.key==null?u.props.children:u,b.__P&&(u=s,a=(e=b.__P).namespaceURI,l=r=null,n.props&&n.props.__P!=e&&(n.__k.some(function($){$&&Ze($,$)}),n.__k=null),s=n.__k&&X(n,0)),s=Ct(e,y,t,n,o,a,r,i,s,l,p),b.__P&&(t.__e=null,s=u),t.__u&=-161,h&&h.some(W),d.__h.length&&i.push(d),1&d.__g&&(d.__g&=-4)}catch($){if(i.length=f,t.__v=null,l||r)if($&&$.then){if(t.__u|=128|l,r){for(~(k=r.indexOf(s||void 0))||(k=r.length);(C=r[k-1])&&C.nodeType==8;)k--;for(;k<r.length;k++)if(C=r[k])if(r[k]=null,M){if(C==F)break}else{if(C.nodeType!=8)break;C.data.startsWith("$s")&&(F=ye(M=C))}}if(!M){for(;s&&s.nodeType==8&&s.nextSibling;)s=s.nextSibling;M=s}(u=ye(M=t.__c.__z||(t.__c.__z=M)))?(t.__e=M,s=u):t.__e=s,s=s&&s.nextSibling}else r&&r.some(W);else t.__e=n.__e;t.__k||(t.__k=n.__k||[]),t.__k.some(function(J){J&&(J.__=t)}),$&&$.then||$t(t),(u=n.__c)&&u.__v!=t&&((t.__c=u).__v=t),S.__e($,t,n)}}else s=t.__e=ro(n.__e,t,n,o,a,r,i,l,p,e);return(u=S.diffed)&&u(t),s}function ye(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var n=1;e=e.nextSibling;){if(e.nodeType==8){if(e.data.startsWith("$s"))n++;else if(e.data.startsWith("/$s")&&!--n)return e}t&&t.push(e)}}function $t(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some($t))}function zt(e,t,n){for(var o=0;o<n.length;)Ke(n[o++],n[o++],n[o++]);S.__c&&S.__c(t,e),e.some(function(a){try{e=a.__h,a.__h=[],e.some(function(r){r.call(a)})}catch(r){S.__e(r,a.__v)}})}function ro(e,t,n,o,a,r,i,s,l,p){var u,h,f,d,m,_,g,b,x=n.props||we,v=t.props,w=t.type;if(w=="svg"?a="http://www.w3.org/2000/svg":w=="math"?a="http://www.w3.org/1998/Math/MathML":a||(a="http://www.w3.org/1999/xhtml"),r){for(u=0;u<r.length;u++)if((m=r[u])&&(w?m.localName==w:m.nodeType==3)){e=m,r[u]=null;break}}if(!e){if(b=p.ownerDocument||document,!w)return b.createTextNode(v);e=b.createElementNS(a,w,v.is?v:p),s&&(S.__m&&S.__m(t,r),s=!1),r=null}if(w){if(p=w=="template"&&e.content||e,r=w=="textarea"&&v.defaultValue!=null?null:r&&je.call(p.childNodes),!s&&r)for(x={},u=0;u<e.attributes.length;u++)x[(m=e.attributes[u]).name]=m.value;for(u in x)m=x[u],u=="dangerouslySetInnerHTML"?f=m:u=="children"||u in v||u=="value"&&"defaultValue"in v||u=="checked"&&"defaultChecked"in v||_e(e,u,null,m,a);for(u in v)m=v[u],u=="children"?d=m:u=="dangerouslySetInnerHTML"?h=m:u=="value"?_=m:u=="checked"?g=m:s&&typeof m!="function"||x[u]===m||_e(e,u,m,x[u],a);h?(s||f&&(h.__html==f.__html||h.__html==e.innerHTML)||(e.innerHTML=h.__html),t.__k=[]):(f&&(e.textContent=""),(w=="foreignObject"||a=="http://www.w3.org/1998/Math/MathML"&&eo.test(w))&&(a="http://www.w3.org/1999/xhtml"),Ct(p,d,t,n,o,a,r,i,r?r[0]:n.__k&&X(n,0),s,l),r&&r.some(W)),s&&w!="textarea"||(u="value",w=="progress"&&_==null?e.removeAttribute(u):_==null||_===e[u]&&(w!="progress"||_)||_e(e,u,_,x[u],a),u="checked",g!=null&&g!=e[u]&&_e(e,u,g,x[u],a))}else x===v||s&&e.data==v||(e.data=v);return e}function Ke(e,t,n,o){try{typeof e=="function"?t?t.__x=e(t)||1:o&&(o=o.__c||o.__e)&&(t=o.__x)&&(o.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(a){S.__e(a,n)}}function Ze(e,t,n){var o,a,r,i;if(S.unmount&&S.unmount(e),!(o=e.ref)||o.current&&o.current!=e.__e||Ke(o,null,t,e),o=e.__c){if(o.componentWillUnmount)try{o.componentWillUnmount()}catch(s){S.__e(s,t)}o.__P=o.__n=null}if(o=e.__k)for(i=0;i<o.length;i++)o[i]&&Ze(o[i],t,typeof e.type!="function"||n&&!e.props.__P);n||((o=e.__c)&&(o=o.__z)&&(a=ye(o,r=[]))&&(o==e.__e&&r.some(W),W(a),W(o)),W(e.__e)),e.__e=e.__c=e.__=null}function ao(e,t,n){return this.constructor(e,n)}function It(e,t){var n,o,a,r;S.__&&S.__(e,t),t.nodeType==9&&(t=t.documentElement),o=(n=e&&32&e.__u)?null:t.__k,t.__k=oe(T,{children:[e]}),a=[],r=[],Ue(t,t.__k,o||we,we,t.namespaceURI,o?null:t.firstChild?je.call(t.childNodes):null,a,o?o.__e:t.firstChild,n,r),zt(a,t.__k,r),t.__k.props.children=null}S={__e:function(e,t,n,o){for(var a,r,i;t=t.__;)if((a=t.__c)&&(t=a.__v)&&!(1&a.__g)){a.__g|=4;try{if((i=(r=a.constructor)&&r.getDerivedStateFromError)&&a.setState(r.getDerivedStateFromError(e)),a.componentDidCatch&&(a.componentDidCatch(e,o||{}),i=1),i&&8&a.__g)return void(a.__g|=2)}catch(s){e=s}}throw xe=0,e}},kt=0,Qn=function(e){return e!=null&&e.constructor===re},be.prototype.setState=function(e,t){var n=this.__s;n&&n!=this.state||(n=this.__s=G({},this.state)),typeof e=="function"&&(e=e(G({},n),this.props)),e&&(G(n,e),this.__v&&(t&&this.__k.push(t),xt(this)))},be.prototype.forceUpdate=function(e){this.__v&&(this.__g|=4,e&&this.__h.push(e),xt(this))},be.prototype.render=T,U=[],xe=0,Mt=function(e,t){return e.__v.__b-t.__v.__b},ve=Symbol(),St=/(PointerCapture)$|Capture$/i,qe=0,Be={},Jn=0;var Bt,I,Dt,We=Object.is,Me=0,qt=[],Se=[],P=S,Ft=P.__r,Rt=P.diffed,Lt=P.__c,Ht=P.unmount;function ie(e){var t=Bt++;P.__h&&P.__h(I,t,Me||e),Me=0;var n=I.__H||(I.__H={__:[],__h:[]});return n.__[t]||(n.__[t]={})}function V(e){return Me=1,io(Zt,e)}function io(e,t,n){var o,a=ie(2);return a.t=e,a.__c||(a.__=[n?n(t):Zt(void 0,t),function(r){var i=(a.__N||a.__)[0],s=a.t(i,r);We(i,s)||(a.__N=[s,a.__[1]],a.__c.setState({}))}],a.__c=I,I.__f||(I.__f=!0,I.shouldComponentUpdate=(o=I.shouldComponentUpdate,function(r,i,s){var l=this.__H;if(!l)return!0;var p=!1,u=this.props!=r;if(l.__.some(function(f){f.__N&&(p=!0,We(f.__[0],f.__N[0])||(u=!0))}),o){var h=o.call(this,r,i,s);return p?h||u:h}return!p||u}))),a.__}function jt(e,t){var n=ie(3);!P.__s&&Ve(n.__H,t)&&(n.__P=!0,n.__=e,n.u=t,I.__H.__h.push(n))}function ee(e,t){var n=ie(4);!P.__s&&Ve(n.__H,t)&&(n.__P=!1,n.__=e,n.u=t,I.__h.push(n))}function D(e){return Me=5,Xe(function(){return{current:e}},[])}function Xe(e,t){var n=ie(7);return Ve(n.__H,t)&&(n.__=e(),n.__H=t),n.__}function Ut(){for(var e=ie(11),t=I.__v;!e.__;){var n=t.__c||t,o=n.__m||!t.__&&(n.__m=["P0",0]);o&&(e.__=o[0]+"-"+o[1]++),t=t.__}return e.__}function Kt(e){for(var t,n=[],o=function(){try{ae(t)}catch(a){e?P.__e(a,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw a},n.push(t))}};t=Se.shift();)o();Se=n}function so(){var e;do for(Kt(1);e=qt.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(ae),t.__h.some(Ge),t.__h=[]}catch(n){t.__h=[],P.__e(n,e.__v)}}while(Se.length)}P.__k=Kt,P.__r=function(e){Ft&&Ft(e);var t=e.__c,n=t.__H;n&&(I==t?t.__h=[]:(n.__h.some(ae),n.__h.some(Ge)),n.__h=[],n.__.some(function(o){o.__N&&(o.__=o.__N),o.u=o.__N=void 0})),I=t,Bt=0},P.diffed=function(e){Rt&&Rt(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&Nt(qt.push(t)),t.__H.__.some(function(n){n.u&&(n.__H=n.u)})),I=null},P.__c=function(e,t){t.some(function(n){try{n.__h.some(ae),n.__h=n.__h.filter(function(o){return!o.__||Ge(o)})}catch(o){n.__h=[function(){throw o}]}}),Lt&&Lt(e,t)},P.unmount=function(e){Ht&&Ht(e);var t,n,o=e.__c;o&&o.__H&&(o.__H.__.some(function(a){try{if(a.__P&&a.__c){if(n===void 0){for(n=e.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}a.__P=n,Nt(Se.push(a))}else ae(a)}catch(r){t=r}}),o.__H=void 0,t&&P.__e(t,o.__v))};var At=typeof requestAnimationFrame=="function";function co(e){var t=function(){clearTimeout(n),At&&cancelAnimationFrame(o),setTimeout(e)},n=setTimeout(t,35),o=At&&requestAnimationFrame(t)}function Nt(e){e!=1&&Dt==P.requestAnimationFrame||((Dt=P.requestAnimationFrame)||co)(so)}function ae(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function Ge(e){e.__c=e.__()}function Ve(e,t){return!e||e.length!=t.length||t.some(function(n,o){return!We(n,e[o])})}function Zt(e,t){return typeof t=="function"?t(e):t}var lo=e=>e.charAt(0).toUpperCase()+e.slice(1),Wt=(e,t)=>`${e} ${t}${e===1?"":"s"}`,A=e=>lo(e.replaceAll("_"," "));function Gt(e){let t=[...e].sort((n,o)=>o.length-n.length).map(n=>n.replace(/[\\^$.*+?()[\]{}|]/g,"\\$&"));return new RegExp(`(${t.join("|")})`,"g")}var uo=Symbol.for("pv"),po=0;function c(e,t,n,o,a,r){t||(t={});var i,s,l=t;if("ref"in l&&typeof e!="function")for(s in l={},t)s=="ref"?i=t[s]:l[s]=t[s];var p={type:e,props:l,key:n,ref:i,__k:null,__:null,__b:0,__e:null,__c:null,constructor:uo,__v:--po,__i:-1,__u:0};return(a||r)&&(p.__source=a,p.__self=r),S.vnode&&S.vnode(p),p}var Ye=120,fo=24,Xt=!1;function ho(e){Xt=e.currentTarget.open}function Vt(e){let{match:t,moves:n,taps:o,hint:a,disabled:r,chosen:i,children:s}=e,[l,p]=V(""),u=new Set(o.filter(y=>y.ids.length>0).map(y=>y.notation)),h=new Map(o.filter(y=>y.label).map(y=>[y.notation,y.label])),f=n.filter(({notation:y})=>!u.has(y)).map(({notation:y})=>({notation:y,label:h.get(y)??""})),d=l.trim().toLowerCase(),m=f.filter(y=>`${y.notation}
${y.label}`.toLowerCase().includes(d)),{seat:_=-1}=t,g=!r&&(t.toMove.includes(_)||t.mayMove.includes(_)),b=g&&t.legalMovesPartial&&t.forms.length===0,x=D(!0);x.current&&=t.forms.length===0&&!t.timerDeadline&&t.mayMove.length===0;let v=x.current&&!t.scene||b||l!==""&&!x.current||f.length>fo;async function w(y){await e.send(y)&&p(M=>M===l?"":M)}function E(y){y.preventDefault(),w(l)}let z=c("form",{class:"joined",onSubmit:E,children:[c("label",{class:"field",children:["Type a move",c("input",{required:!0,value:l,placeholder:n[0]?.notation,autocomplete:"off",autocapitalize:"none",spellcheck:!1,onInput:y=>p(y.currentTarget.value)})]}),c("button",{type:"submit",class:"primary","aria-disabled":!g,children:"Play"})]});return c("div",{class:`controls ${t.scene?"":"panel"}`,children:[t.scene&&c(mo,{...e,hasButtons:f.length>0}),v&&z,s,m.length>0&&i.length===0&&c(Yt,{name:"Legal moves",moves:m,hint:a,send:w}),m.length>Ye&&c("small",{children:["Type to find ",Wt(m.length-Ye,"more move"),"."]}),b&&c("small",{children:"There are more legal moves than can be listed. You may type any of them."}),!v&&x.current&&c("details",{open:Xt,onToggle:ho,children:[c("summary",{children:"Type instead"}),z]})]})}function mo(e){let{chosen:t,narrowed:n,hint:o,send:a,cancel:r,hasButtons:i}=e,{complete:s,goesOn:l,next:p}=n,u="";return s.length>0&&l?u="Tap on, or play this now.":s.length>0?u=s.length>1?"Which move?":"Tap again to play.":t.length>0?u=`Chosen: ${t.join(" \u2192 ")}`:p.size>0&&!i&&(u="Tap to make your move."),c("div",{class:"prompt",children:[c("p",{"aria-live":"polite",children:u}),s.length>0&&c(Yt,{name:"Which move?",moves:s,hint:o,send:a,asked:!0}),t.length>0&&c("button",{type:"button",class:"quiet",onClick:r,children:"Cancel"})]})}function Yt({name:e,moves:t,hint:n,send:o,asked:a}){return c("ul",{class:`row moves ${a?"asked":""}`,"aria-label":e,children:t.slice(0,Ye).map(({notation:r,label:i})=>c("li",{children:c("button",{type:"button",class:`${a?"primary":""} ${r===n?"hinted":""}`,"data-move":r,onClick:()=>o(r),children:i||r})},r))})}import{OptionType as nn}from"./turnhall.js";import{OptionType as te}from"./turnhall.js";function Qt(e,t){return Jt(e,t,[]).map(n=>t[n])}function Jt(e,t,n){let o=new Set([...n,...t.keys()]);return(e.startsWith("[")?JSON.parse(e):[]).flatMap(r=>{let i=[...o].find(s=>t[s]===r);return i!==void 0&&o.delete(i)?i:[]})}function Qe(e,{minValue:t,maxValue:n}){return t===n?`${e} of ${n} chosen`:`${e} chosen; pick ${t===0?"up":t} to ${n}`}function en({option:e,value:t,onChange:n}){let{choices:o,maxValue:a}=e,r=D([]),i=Jt(t,o,r.current),s=a!==1&&i.length>=a;function l(p){if(i.includes(p))r.current=i.filter(u=>u!==p);else{if(s)return;r.current=a===1?[p]:[...i,p]}n(JSON.stringify(r.current.map(u=>o[u])))}return c("fieldset",{class:"field wide pick","aria-label":A(e.name),children:[c("p",{children:[A(e.name)," ",c("small",{"aria-live":"polite",children:Qe(i.length,e)})]}),c("div",{class:"row","data-repeatable":!0,children:o.map((p,u)=>c("button",{type:"button","aria-pressed":i.includes(u),"aria-disabled":s&&!i.includes(u),onClick:()=>l(u),children:p}))}),c("small",{children:e.help})]})}function ne(e,t){let n=Object.hasOwn(t,e.name)?t[e.name]:void 0;return e.type===te.PICK?JSON.stringify(Qt(n??e.defaultValue,e.choices)):n===void 0?e.defaultValue:e.type===te.CHOICE&&!e.choices.includes(n)?"":n}function tn({options:e,entered:t,onChange:n}){return e.length===0?null:c("div",{class:"option-fields",children:e.map(o=>c(go,{option:o,value:ne(o,t),onChange:a=>n({...t,[o.name]:a})},o.name))})}function go(e){let{option:t,value:n,onChange:o}=e,a=A(t.name);switch(t.type){case te.PICK:return c(en,{...e});case te.NUMBER:return c(_o,{...e});case te.FLAG:return c(vo,{label:a,help:t.help,checked:n==="true",onChange:r=>o(String(r))});case te.CHOICE:return c("label",{class:"field",children:[a,c("select",{value:n,required:!t.choices.includes(""),onChange:r=>o(r.currentTarget.value),children:[!t.choices.includes(n)&&c("option",{value:"",children:"Choose again"}),t.choices.map(r=>c("option",{value:r,children:r},r))]}),c("small",{children:t.help})]});default:return c("label",{class:"field wide",children:[a,c("input",{value:n,autocomplete:"off",spellcheck:!1,onInput:r=>o(r.currentTarget.value)}),c("small",{children:t.help})]})}}function _o({option:e,value:t,onChange:n}){let{minValue:o,maxValue:a}=e,[r,i]=[Ut(),A(e.name)],s=(l,p,u)=>{let h=String(Math.min(a,Math.max(o,Math.round(Number(t))+u)));return c("button",{type:"button",tabIndex:-1,"data-repeatable":!0,"aria-label":`${p} ${i}`,"aria-disabled":h===t,onClick:()=>n(h),children:l})};return c("div",{class:"field",children:[c("label",{for:r,children:i}),c("div",{class:"stepper",children:[s("\u2212","Lower",-1),c("input",{id:r,type:"number",required:!0,min:o,max:a,value:t,"aria-describedby":`${r}-help`,onInput:l=>n(l.currentTarget.value)}),s("+","Raise",1)]}),c("small",{id:`${r}-help`,children:e.help})]})}function vo({label:e,help:t,checked:n,onChange:o}){return c("label",{class:"check wide",children:[c("input",{type:"checkbox",checked:n,onChange:a=>o(a.currentTarget.checked)}),e,c("small",{children:t})]})}var se=({fields:e})=>e.length===1&&e[0]?.type===nn.TEXT,K=(e,t)=>JSON.parse(ne(e,t));function on(e,t,n,o){let[a,r]=V(new Map),[i,s]=V(),l=v=>a.get(v.name)??{},p=(v,w)=>r(E=>new Map(E).set(v.name,w(E.get(v.name)??{}))),u=({type:v,choices:w})=>v===nn.PICK&&w.length>0&&w.every(E=>n.has(E)),h=v=>u(v)&&o.some(w=>w.ids.some(E=>v.choices.includes(E))),[f,...d]=e.filter(v=>!se(v)),m=f&&d.length===0&&(!t||f.fields.length<=1)&&!f.fields.some(h),_=m?f:e.find(v=>v.name===i),g=_?l(_):{},b=_?.fields.filter(u)??[];function x(v){let w=v.find(M=>b.some(F=>F.choices.includes(M)));if(!_||w===void 0)return!1;let E=b.filter(M=>M.choices.includes(w)),z=E.find(M=>K(M,g).includes(w))??E.find(M=>K(M,g).length<M.maxValue)??E[0],y=JSON.stringify(bo(z,K(z,g),w));return p(_,M=>({...M,[z.name]:y})),!0}return{open:_,closable:!m,setOpen:v=>s(v?.name),of:l,revise:p,tapped:b,pickable:b.flatMap(v=>{let w=K(v,g);return v.maxValue>1&&w.length>=v.maxValue?w:v.choices}),picked:b.flatMap(v=>K(v,g)),pick:x}}function bo({choices:e,maxValue:t},n,o){let a=r=>r.filter(i=>i===o).length;return a(n)<a(e)&&n.length<t?[...n,o]:t===1&&!n.includes(o)?[o]:n.filter(r=>r!==o)}import{form as yo,OptionType as xo}from"./turnhall.js";var wo=1e3;function rn({forms:e,drafts:t,play:n}){let o=D(!1),{open:a}=t,r=e.filter(l=>!se(l)&&l!==a);async function i(l){if(o.current)return;let p=l.fields.map(m=>[m.name,ne(m,t.of(l))]),[u="",h=""]=p[0]??[],f=se(l);if(f&&!h.trim())return;f&&t.revise(l,()=>({[u]:""})),o.current=!0;let d=await n(yo(l.name,Object.fromEntries(p)));o.current=!1,d&&!f&&(t.revise(l,()=>({})),t.setOpen(void 0)),!d&&f&&t.revise(l,m=>({[u]:m[u]?`${h} ${m[u]}`:h}))}let s=l=>({form:l,drafts:t,onSubmit:p=>{p.preventDefault(),i(l)}});return c(T,{children:[e.filter(se).map(l=>c(ko,{...s(l)},l.name)),a&&c(Mo,{...s(a)},a.name),r.length>0&&c("div",{class:"row moves",children:r.map(l=>c("button",{type:"button",onClick:()=>t.setOpen(l),children:[A(l.name),"\u2026"]},l.name))})]})}function ko({form:e,drafts:t,onSubmit:n}){let[o]=e.fields;if(!o)return null;let a=A(e.name);return c("form",{class:"joined","aria-label":a,onSubmit:n,children:[c("input",{"aria-label":a,placeholder:e.help||o.help,value:ne(o,t.of(e)),maxLength:wo,autocomplete:"off",enterkeyhint:"send",onInput:({currentTarget:{value:r}})=>t.revise(e,()=>({[o.name]:r}))}),c("button",{type:"submit",onMouseDown:r=>r.preventDefault(),children:a})]})}function Mo({form:e,drafts:t,onSubmit:n}){let[o,a]=[A(e.name),t.of(e)],r=e.fields.some(s=>s.type===xo.PICK&&K(s,a).length<s.minValue),i=e.help&&e.fields.length===1&&t.tapped.length===1;return c("form",{class:"move-form","aria-label":o,onSubmit:n,children:[e.help&&!i&&c("small",{children:e.help}),c(tn,{options:e.fields.filter(s=>!t.tapped.includes(s)),entered:a,onChange:s=>t.revise(e,()=>s)}),c("div",{class:"row",children:[t.tapped.map(s=>c("p",{class:"field","aria-live":"polite",children:[i?e.help:`Tap the ${s.name.replaceAll("_"," ")}.`,c("small",{children:Qe(K(s,a).length,s)})]},s.name)),c("button",{type:"submit",class:"primary","aria-disabled":r,children:o}),t.closable&&c("button",{type:"button",class:"quiet",onClick:()=>t.setOpen(void 0),children:"Cancel"})]})]})}var Ee="[data-stop]",So={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]};function sn(e){for(let t of e.querySelectorAll(".zone")){let n=[...t.querySelectorAll(Ee)],o=n.find(i=>i.hasAttribute("data-target")),r=n.find(i=>i.hasAttribute("data-visited"))??o??(t.matches(".board")?n[0]:void 0);for(let i of n){let s=i===r?"0":"-1";i.getAttribute("tabindex")!==s&&i.setAttribute("tabindex",s)}}}function cn(e){let t=e.target.closest(Ee),n=[...t?.closest(".zone")?.querySelectorAll(Ee)??[]],o=So[e.key];if(!t||!(o||e.key==="PageDown"||e.key==="PageUp"))return;e.preventDefault(),e.key==="PageUp"&&n.reverse();let a=n.indexOf(t),r=[...n.slice(a+1),...n.slice(0,a)],i=o?Eo(t,r,o):r.find(s=>s.hasAttribute("data-target"));if(i){for(let s of n)s.toggleAttribute("data-visited",s===i);t.tabIndex=-1,i.tabIndex=0,i.focus()}}function Eo(e,t,[n,o]){let a=an(e);return t.flatMap(i=>{let s=an(i),[l,p]=[s.x-a.x,s.y-a.y],[u,h]=[l*n+p*o,Math.abs(l*o+p*n)];return u>2?[{stop:i,cost:u+2.5*h}]:[]}).sort((i,s)=>i.cost-s.cost)[0]?.stop}function an(e){let{x:t,y:n,width:o,height:a}=e.getBoundingClientRect();return{x:t+o/2,y:n+a/2}}function Te(e){let t=a=>e.querySelector(a),n=e.activeElement;if(!n?.matches(":focus-visible"))return()=>{};let o=t(".asked");return()=>{!o&&!t("[data-target]")&&t(".asked")?t(".asked button")?.focus():(!n.isConnected||n.matches(".frame"))&&((n.matches("input")?t(".controls input"):null)??t(`${Ee}[data-target]`)??t(".controls button")??t(".frame"))?.focus({preventScroll:!0})}}import{ItemKind as ln}from"./turnhall.js";function Y({scene:e,marks:t},n,o=[]){let a=[n,...o.map(i=>i.id)],r=i=>a.some(i)?"":void 0;return{"data-id":n,"data-target":r(i=>t.targets.has(i)),"data-start":r(i=>t.starts.has(i)),"data-chosen":r(i=>t.chosen.has(i)),"data-hint":r(i=>t.hinted.includes(i)),"data-last":r(i=>e.lastMove.includes(i)),"data-winning":r(i=>e.winning.includes(i))}}function Q(e,t,n,o=[]){let a=Y(e,t,o),r=s=>a[s]!==void 0,i=[r("data-target")&&"can be chosen",r("data-hint")&&"hint",r("data-last")&&"last move",r("data-winning")&&"winning"];return{...a,"data-stop":"",role:"button","aria-label":[n,...i].filter(Boolean).join(", "),"aria-disabled":!(r("data-target")||r("data-start")||r("data-chosen"))||void 0,"aria-pressed":r("data-chosen")||void 0}}var ce=e=>e.kind!==ln.UNSPECIFIED&&e.kind in ln,Je=({label:e,items:t})=>[e,...t.filter(ce).map(n=>n.label)].join(", ");function dn(e){let t=new Map;for(let n of e?.zones??[]){for(let{id:o,label:a}of[n,...n.links,...n.items])t.set(o,a);for(let o of n.places)for(let{id:a}of[o,...o.items])t.set(a,Je(o))}return t}import{ItemKind as wn,ZoneKind as H}from"./turnhall.js";var un=["#3d9be9","#f2a51a","#22b88a","#e8608f","#9b7bf0","#e2593b","#a9c93a","#4fd0dd"],To="#e9dcc0",et=["M0-42a42 42 0 1 0 0 84 42 42 0 0 0 0-84z","M-6-44q6-6 12 0L44-6q6 6 0 12L6 44q-6 6-12 0L-44 6q-6-6 0-12z","M-6-43q6-9 12 0L45 25q5 11-7 11h-76q-12 0-7-11z","M-28-37h56q9 0 9 9v56q0 9-9 9h-56q-9 0-9-9v-56q0-9 9-9z","M0-46L14-19 45-14 23 9 28 40 0 26-28 40-23 9-45-14-14-19z","M-16-42h32v26h26v32H16v26h-32V16h-26v-32h26z","M-6 43q6 9 12 0L45-25q5-11-7-11h-76q-12 0-7 11z","M-23-39h46L45 0 23 39h-46L-45 0z"],Pe=et[0],Po=4.5;function pn({colours:e}){let[t,n,o]=e,a=t&&n&&!o&&Co(t,n)>=Po,r=i=>e[i]??un[i%un.length];return{colour:(i,s)=>s||(i===void 0?To:r(i)),shape:i=>i===void 0||a?void 0:et[i%et.length]}}var le=e=>tt(e)<.18,Ce=e=>({"--colour":e,"--on-colour":le(e)?"#fff6e4":"#231f2e"});function Co(e,t){let[n,o]=[tt(e)+.05,tt(t)+.05];return Math.max(n/o,o/n)}function tt(e){let t=n=>(Number.parseInt(e.slice(n,n+2),16)/255)**2.2;return .2126*t(1)+.7152*t(3)+.0722*t(5)}import{ZoneKind as Oo}from"./turnhall.js";var $o=Math.sqrt(3)/2,zo=2/Math.sqrt(3);function Z(e,{x:t,y:n,width:o,height:a}){return e.kind!==Oo.HEXES?{x:t,y:n,width:o,height:a}:{x:t,y:n*$o,width:o,height:a*zo}}var N=({x:e,y:t,width:n,height:o})=>({x:e+n/2,y:t+o/2});function fn(e){if(e.length===0)return{x:0,y:0,width:1,height:1};let[t,n]=[Math.min(...e.map(r=>r.x)),Math.min(...e.map(r=>r.y))],o=Math.max(...e.map(r=>r.x+r.width)),a=Math.max(...e.map(r=>r.y+r.height));return{x:t,y:n,width:o-t,height:a-n}}var j=({x:e,y:t,width:n,height:o},a)=>({x:e-a,y:t-a,width:n+2*a,height:o+2*a}),nt=(e,t)=>({left:`${(e.x-t.x)/t.width*100}%`,top:`${(e.y-t.y)/t.height*100}%`,width:`${e.width/t.width*100}%`,height:`${e.height/t.height*100}%`});function hn(e){let t=[...e].sort((r,i)=>r.x-i.x||r.y-i.y),[n,o]=[t[0],t.at(-1)];if(!n||!o||e.length<3)return;let a=({x:r,y:i})=>Math.abs((r-n.x)*(o.y-n.y)-(i-n.y)*(o.x-n.x));return e.every(r=>a(r)<.01)?[n,o]:void 0}import{ItemKind as rt,ZoneKind as vn}from"./turnhall.js";import{ItemKind as B}from"./turnhall.js";var R=(e,t,n)=>`M${e-n} ${t}a${n} ${n} 0 1 0 ${2*n} 0a${n} ${n} 0 1 0 ${-2*n} 0z`,de="M22 89v-5q0-7 8-7h40q8 0 8 7v5z",Io={shapes:["M46.5 7h7v7h7v7h-7v12h-7V21h-7v-7h7z","M50 28c7 0 10 6 9 13l-9 20-9-20c-1-7 2-13 9-13z","M31 77c0-11-17-16-17-29 0-9 7-14 15-14 10 0 17 8 21 19 4-11 11-19 21-19 8 0 15 5 15 14 0 13-17 18-17 29z",de],lines:"M50 55v12M34 69q16-4 32 0"},Do={shapes:["M30 77L14 32l18 22-1-33 13 30 6-35 6 35 13-30-1 33 18-22-16 45z",R(13,29,5)+R(30,18,5)+R(50,13,5)+R(70,18,5)+R(87,29,5),de],lines:"M33 68q17-5 34 0"},Fo={shapes:["M30 77l4-37h32l4 37z","M26 16h11v8h7.5v-8h11v8H63v-8h11v18l-8 8H34l-8-8z",de],lines:"M33 34h34M36 69h28"},Ro={shapes:["M33 77q6-5 7-13h20q1 8 7 13z","M50 19c11 9 20 19 20 30 0 7-4 12-9 15H39c-5-3-9-8-9-15 0-11 9-21 20-30z",R(50,15,5.5),"M37 61h26a3.5 3.5 0 0 1 0 7H37a3.5 3.5 0 0 1 0-7z",de],lines:"M50 35v17M42 43h16"},Lo={shapes:["M31 77c0-13 14-17 17-30-5 4-11 4-15 7-3 3-5 7-10 5-5-1-10-5-8-11 4-8 9-13 12-20 2-4 5-6 8-7l1-11 10 9c23 1 33 24 29 58z",de],lines:"M35 32l-1.5 2.5M21 50l1-1M54 28c11 7 14 22 13 41"},Ho={shapes:["M33 78c7-7 10-16 10-27h14c0 11 3 20 10 27z",R(50,32,12.5),"M38 44h24a4 4 0 0 1 0 8H38a4 4 0 0 1 0-8z","M26 89v-5q0-7 8-7h32q8 0 8 7v5z"],lines:""},mn=new Map([..."\u2654\u2655\u2656\u2657\u2658\u2659\u265A\u265B\u265C\u265D\u265E\u265F"].map((e,t)=>[e,[Io,Do,Fo,Ro,Lo,Ho][t%6]])),Ao="M27 27l46 46M73 27L27 73",No=R(50,50,26),gn=new Map([["\u2715",Ao],["\u25EF",No]]),_n=new Map([["\u2660","M50 4C38 24 9 38 9 59c0 20 26 26 37 9-1 13-5 21-12 27h32c-7-6-11-14-12-27 11 17 37 11 37-9C91 38 62 24 50 4z"],["\u2665","M50 94C38 74 6 56 6 32 6 6 42 1 50 28 58 1 94 6 94 32c0 24-32 42-44 62z"],["\u2666","M50 3Q66 30 87 50 66 70 50 97 34 70 13 50 34 30 50 3z"],["\u2663",`${R(50,26,21)}${R(26,59,21)}${R(74,59,21)}M42 42l4 24q0 20-12 29h32q-12-9-12-29l4-24z`],["\u2605","M50 4l14 30 33 4-24 23 6 33-29-16-29 16 6-33L3 38l33-4z"],["\u{1F451}","M14 68L4 24l27 20L50 10l19 34 27-20-10 44zM14 75h72v11H14z"]]),ot=e=>e.replace(/\ufe0e|\ufe0f/g,"");var Bo="#c22a26",qo="#231f2e",jo=["","4","26","246","0268","02468","023568"],Oe=e=>e.kind===B.CARD&&!e.glyph&&!e.picture&&!e.caption;function pe({item:e,drawing:t,copy:n}){let{kind:o,owner:a,glyph:r,picture:i,caption:s,colour:l,count:p}=e,[u,h]=Vo[o]??[];if(!h)return null;let f=(o===B.PIECE||o===B.CARD)&&n===void 0,d=o===B.DIE?p:"";return c("span",{class:`face ${u} ${Oe(e)?"down":""} ${f&&p===0?"none":""}`,style:Ce(t.paint.colour(a,l)),"data-item":n?`${e.id}/${n}`:e.id,"data-look":[o,o===B.CARD||a,r,i,l,d,s],children:[c(h,{item:e,drawing:t}),f&&p!==void 0&&p!==1&&c("b",{class:"count",children:p})]})}function Uo({item:e,drawing:t}){return c(T,{children:[e.picture?c($e,{item:e,drawing:t}):Ko(e,t),e.picture&&c(q,{owner:e.owner,drawing:t}),e.caption&&c("span",{class:"caption",children:e.caption})]})}function Ko(e,{paint:t}){let n=ot(e.glyph),[o,a,r]=[mn.get(n),gn.get(n),t.shape(e.owner)],i=le(t.colour(e.owner,e.colour))?"dark":"light";if(o)return c("svg",{class:`figure ${i}`,viewBox:"0 0 100 100","aria-hidden":"true",children:[o.shapes.map(l=>c("path",{d:l})),c("path",{class:"lines",d:o.lines}),r&&c("path",{class:"emblem",d:r,transform:"translate(84 84) scale(.28)"})]});if(a)return c("svg",{class:"stroke",viewBox:"0 0 100 100","aria-hidden":"true",children:[c("path",{class:"under",d:a}),c("path",{d:a})]});let s=n&&r||Pe;return c(T,{children:[c("svg",{class:`disc ${i}`,viewBox:"-50 -50 100 100","aria-hidden":"true",children:[c("path",{class:"side",d:s,transform:"translate(0 3)"}),c("path",{class:"top",d:s,transform:"translate(0 -2)"}),!n&&r&&c("path",{class:"groove",d:r,transform:"translate(0 -2) scale(.55)"}),s===Pe&&c("path",{class:"shine",d:"M-31-15a33 33 0 0 1 20-18"})]}),n&&c(ue,{text:n})]})}function Zo({item:e,drawing:t}){if(Oe(e))return c(q,{owner:e.owner,drawing:t});let n=ot(e.glyph),[,o,a]=n.match(/^([^♠♥♦♣]{1,2})([♠♥♦♣])$/)??[],r=e.colour||(/[♥♦]/.test(n)?Bo:qo),i=Math.max(...e.caption.split(/\s/).map(s=>s.length));return c(T,{children:[o&&e.caption&&c("span",{class:"caption",children:e.caption}),c("span",{class:"print",style:{color:r,"--word":i},children:[e.picture?c($e,{item:e,drawing:t}):o&&a?c(T,{children:[c("span",{class:"index",children:[o,c(ue,{text:a})]}),c("span",{class:"suit",children:c(ue,{text:a})})]}):n&&c(ue,{text:n}),!o&&e.caption&&c("span",{class:"words",children:e.caption}),c(q,{owner:e.owner,drawing:t})]})]})}function Wo({item:e,drawing:t}){let n=e.glyph||e.picture?void 0:jo[e.count??-1];return c(T,{children:[e.picture&&c($e,{item:e,drawing:t}),n?c("svg",{viewBox:"-1 -1 4 4","aria-hidden":"true",children:[...n].map(Number).map(o=>c("circle",{cx:o%3,cy:Math.floor(o/3),r:.37}))}):!e.picture&&c(ue,{text:e.glyph||String(e.count??"?")}),e.caption&&c("span",{class:"caption",children:e.caption})]})}function Go({item:e,drawing:t}){return c(T,{children:[c(q,{owner:e.owner,drawing:t}),e.picture?c($e,{item:e,drawing:t}):e.glyph,c("b",{children:e.count}),e.caption&&c("span",{children:e.caption})]})}function Xo({item:e,drawing:t}){return c(T,{children:[c(q,{owner:e.owner,drawing:t}),e.caption]})}var Vo={[B.PIECE]:["piece",Uo],[B.CARD]:["card",Zo],[B.DIE]:["die",Wo],[B.COUNTER]:["counter",Go],[B.TEXT]:["text",Xo]};function ue({text:e}){let t=_n.get(e);return t?c("svg",{class:"sign",viewBox:"0 0 100 100","aria-hidden":"true",children:c("path",{d:t})}):c("span",{class:"glyph",style:{"--letters":[...e].length},children:e})}function $e({item:e,drawing:t}){return c("img",{src:t.server.replace(/\/$/,"")+e.picture,alt:"",draggable:!1})}function q({owner:e,drawing:t}){if(e===void 0)return null;let{paint:n}=t;return c("svg",{class:"seat-mark",viewBox:"-50 -50 100 100","aria-hidden":"true",children:c("path",{d:n.shape(e)??Pe,fill:n.colour(e)})})}var Yo=9;function bn({zone:e,drawing:t}){let n=e.items.filter(ce),o={[vn.FAN]:"fan",[vn.PILE]:"pile"}[e.kind]??"line",a=o==="pile"?n.slice(-1):n,{targets:r,starts:i,chosen:s}=t.marks,l=a.filter(({id:d})=>r.has(d)||i.has(d)||s.has(d)),p=l.length>0,u=[o,a.every(Oe)&&"hidden",o==="pile"&&n.length>1&&"deep",l.some(d=>d.kind===rt.CARD)&&"offering"],h=Math.ceil(a.length/Math.ceil(a.length/Yo))||1,f=r.has(e.id)||s.has(e.id);return c("div",{class:"zone group",role:"group","aria-label":e.label,...Y(t,e.id),children:[c(at,{zone:e,drawing:t}),c("div",{class:`items ${u.filter(Boolean).join(" ")}`,style:{"--count":a.length||1,"--columns":h},children:[a.map(d=>{let m=d.kind===rt.TEXT||d.kind===rt.COUNTER;return c("span",{class:`item ${m?"worded":""}`,style:{"--caption":d.caption.length},...Q(t,d.id,d.label),...p?{}:{role:"img","aria-disabled":void 0},children:c(pe,{item:d,drawing:t})},d.id)}),o==="pile"&&n.length>1&&a[0]?.count===void 0&&c("b",{class:"count",children:n.length}),a.length===0&&(f||e.owner===void 0)&&c("span",{class:"vacant"})]}),f&&c(it,{zone:e,drawing:t})]})}function at({zone:e,drawing:t}){return e.label?c("p",{class:"heading","aria-hidden":"true",children:[c(q,{owner:e.owner,drawing:t}),c("span",{children:e.label})]}):null}function it({zone:e,drawing:t}){return c("span",{class:"whole",...Q(t,e.id,e.label||e.id),"data-id":void 0})}import{ZoneKind as L}from"./turnhall.js";function yn({zone:e,drawing:t,field:n,rim:o}){let a=new Set(e.links.flatMap(r=>[r.start,r.end]));return c(T,{children:[e.kind!==L.HEXES&&c("rect",{class:"slab",...j(n,o),rx:Math.min(o*1.2,.25)}),e.kind===L.CROSSINGS&&c(tr,{zone:e,field:n}),e.places.map(r=>{let{owner:i}=r,s=i===void 0?void 0:{"--owner":t.paint.colour(i)};return c("g",{class:s&&"owned",style:s,children:Jo(e,r,n,a.has(r.id))},r.id)}),e.places.map(r=>r.caption&&Qo(e,r,n))]})}function Qo(e,t,n){let[o,a]=[Z(e,t),N(n)],{x:r,y:i}=N(o),s=Math.atan2(i-a.y,r-a.x),l=e.kind===L.POINTS?ze(t.caption,r+.68*Math.cos(s),i+.68*Math.sin(s),.28):ze(t.caption,r,o.y+.18,.2);return c("g",{class:"place-name",children:l})}var ze=(e,t,n,o)=>c("text",{transform:`translate(${t} ${n}) scale(${o/16})`,children:e});function Jo(e,t,n,o){let a=Z(e,t),{x:r,y:i,width:s,height:l}=a,p=N(a),u=Math.round(r+(e.kind===L.SPIKES?0:i))%2?"dark":"light";switch(e.kind){case L.SQUARES:return c("rect",{class:"cell",...j(a,-.025),rx:.07});case L.CHEQUERS:return c("rect",{class:`cell ${u}`,...a});case L.HOLES:return c("rect",{class:"cell",...j(a,-.08),rx:Math.min(s,l)/2-.08});case L.HEXES:{let[h,f]=[s/2,l/4],d=`M${p.x} ${i}l${h} ${f}v${2*f}l${-h} ${f}l${-h} ${-f}v${-2*f}z`;return c("path",{class:"cell",d})}case L.SPIKES:{if(!er(t))return c("rect",{class:"cell tray",...j(a,-.04),rx:.1});let[h,f]=Ie(a,n)?[i,i+l*.94]:[i+l,i+l*.06],d=Ie(a,n)===(u==="dark")?"dark":"light";return c("path",{class:`cell ${d}`,d:`M${r} ${h}h${s}L${p.x} ${f}z`})}default:return t.owner!==void 0&&!o?c("rect",{class:"cell area",...j(a,-.06),rx:.1}):e.kind===L.CROSSINGS?null:o?c("circle",{class:"cell dot",cx:p.x,cy:p.y,r:Math.min(.13,n.width/50)}):c("rect",{class:"cell spot",...j(a,-.08),rx:.42})}}var er=e=>e.owner===void 0&&e.height>=2*e.width,Ie=(e,t)=>N(e).y<N(t).y;function tr({zone:e,field:t}){let n=new Set(e.places.map(({x:a,y:r})=>`${a} ${r}`)),o=e.places.map(({x:a,y:r})=>{let i=`M${a+.5} ${r+.5}`;return(n.has(`${a+1} ${r}`)?`${i}h1`:"")+(n.has(`${a} ${r+1}`)?`${i}v1`:"")});return c(T,{children:[c("path",{class:"grid",d:o.join("")}),nr(t).map(([a,r])=>c("circle",{class:"dot",cx:t.x+a+.5,cy:t.y+r+.5,r:.1}))]})}function nr({width:e,height:t}){if(e!==t||e<9||e%2===0)return[];let[n,o]=[e<13?2:3,(e-1)/2],a=[n,o,e-1-n];return a.flatMap(r=>a.map(i=>[r,i])).filter(([r,i])=>e>=19||r===o==(i===o))}function xn({zone:e,field:t,rim:n,size:o}){let a=e.kind===L.HEXES,r=l=>e.places.filter(p=>p.y===l),i=n+o*(a&&e.links.length>0?1.5:.8),s=a?-i*.7:t.y+t.height+i;return c("g",{class:"edge-names",children:[e.columns.map((l,p)=>ze(l,p+.5,s,o)),e.rows.map((l,p)=>{let u=a?r(p).map(f=>Z(e,f)):[],[h]=u.sort((f,d)=>f.x-d.x);return ze(l,(h??t).x-i,h?N(h).y:p+.5,o)})]})}var or={[H.SQUARES]:["squares","#f0e0bd",.06],[H.CHEQUERS]:["chequers","#b5835a",.04],[H.CROSSINGS]:["crossings","#e3b96f",.12],[H.HOLES]:["holes","#2f5fc9",.14],[H.SPIKES]:["spikes","#2c6650",.14],[H.HEXES]:["hexes","#e6cf9f",.04]},rr=["points","#e8cb94",.14],ar=4,ir=18;function kn({zone:e,drawing:t}){let[n,o,a]=or[e.kind]??rr,i=e.kind===H.POINTS&&e.places.some(y=>y.caption)?.42:a,s=e.colour||o,l=new Map(e.places.map(y=>[y.id,Z(e,y)])),p=fn([...l.values()]),u=Math.max(p.width,p.height)*(e.rows.length>13?.026:.032),h=sr(e,j(p,i),u*1.5),f=`${h.x} ${h.y} ${h.width} ${h.height}`,{targets:d,choosing:m,hinted:_}=t.marks,g=e.places.filter(y=>y.items.length===0),b=!m&&g.filter(({id:y})=>d.has(y)).length>.7*g.length,x=e.places.filter(({id:y,items:M})=>M.length>0&&[{id:y},...M].some(F=>d.has(F.id))),v=!m&&e.kind===H.CHEQUERS&&x.length>ar,w=y=>y.flatMap(M=>{let F=e.places.find(k=>k.id===M||k.items.some(C=>C.id===M));return F?[N(Z(e,F))]:[]}),z=e.places.some(y=>y.items.some(M=>M.picture))?void 0:hn(w(t.scene.winning));return c("div",{class:`zone board ${n} ${le(s)?"dark":""} ${b?"quiet":""} ${v?"crowded":""}`,role:"group","aria-label":e.label||"The board",style:{"--surface":s,"--across":h.width,"--down":h.height},...Y(t,e.id),children:[c(at,{zone:e,drawing:t}),c("div",{class:"room",children:c("div",{class:"field-of-play",children:[c("svg",{class:"surface",viewBox:f,"aria-hidden":"true",children:[c(yn,{zone:e,drawing:t,field:p,rim:i}),c(xn,{zone:e,field:p,rim:i,size:u})]}),e.links.map(y=>c(lr,{link:y,boxes:l,whole:h,drawing:t},y.id)),e.places.map(y=>c(dr,{zone:e,place:y,field:p,whole:h,drawing:t},y.id)),c("svg",{class:"overlay",viewBox:f,"aria-hidden":"true",children:[z&&c("path",{class:"winning-line",d:Mn(z)}),c(cr,{points:w(_)})]})]})}),d.has(e.id)&&c(it,{zone:e,drawing:t})]})}function sr({kind:e,columns:t,rows:n},o,a){let[r,i]=[n.length>0?a:0,t.length>0?a:0],s=e===H.HEXES?o.y-i:o.y;return{x:o.x-r,y:s,width:o.width+r*1.2,height:o.height+i}}var Mn=e=>`M${e.map(({x:t,y:n})=>`${t} ${n}`).join("L")}`;function cr({points:e}){let[t,n]=e.slice(-2);if(!t||!n)return null;let o=Math.atan2(n.y-t.y,n.x-t.x)*180/Math.PI;return c("g",{class:"arrow",children:[c("path",{d:Mn(e)}),c("path",{d:"M-.2-.2L.06 0-.2.2z",transform:`translate(${n.x} ${n.y}) rotate(${o})`})]})}function lr({link:e,boxes:t,whole:n,drawing:o}){let[a,r]=[t.get(e.start),t.get(e.end)].map(m=>m&&N(m));if(!a||!r)return null;let[i,s]=[r.x-a.x,r.y-a.y],[l,p]=[Math.hypot(i,s),.5],u={x:a.x+(i-l)/2,y:a.y+(s-p)/2,width:l,height:p},{id:h,owner:f}=e,d=f!==void 0||o.marks.targets.has(h);return c("span",{class:`link ${f===void 0?"":"owned"}`,style:{...nt(u,n),...Ce(o.paint.colour(f)),rotate:`${Math.atan2(s,i)}rad`},...d?Q(o,h,e.label):Y(o,h),children:o.paint.shape(f)&&c(q,{owner:f,drawing:o})})}function dr(e){let{zone:t,place:n,field:o,whole:a,drawing:r}=e,i=Z(t,n),s=n.items.filter(ce),l=t.kind===H.SPIKES&&s.every(g=>g.kind===wn.PIECE),p=t.kind===H.HOLES&&s.length===1&&ur(s[0]),u=l?`stack ${Ie(i,o)?"hangs":""}`:p?"pit":"spread",h=s.filter(({id:g})=>r.marks.targets.has(g)).length>1,f=s.length===0&&n.width<.5&&!r.marks.starts.has(n.id),d=s.reduce((g,b)=>g+(b.count??1),0),m=Math.max(1,Math.floor(n.height/n.width)),_=g=>{let b=l?Math.ceil(m/s.length):p?ir:void 0;return b===void 0?c(pe,{item:g,drawing:r}):Array.from({length:Math.min(g.count??1,b)},(x,v)=>c("span",{class:"copy",style:{"--copy":v},children:c(pe,{item:g,drawing:r,copy:v})}))};return c("div",{class:`place ${u} ${s.length>0?"filled":""}`,style:{...nt(i,a),...pr(n,l?1:s.length)},...h||f?Y(r,n.id):Q(r,n.id,Je(n),s),children:[s.length===0&&r.paint.shape(n.owner)&&c(q,{owner:n.owner,drawing:r}),s.map(g=>c("span",{class:"item",...h?Q(r,g.id,g.label):{"data-id":g.id},children:_(g)},g.id)),(p||l&&d>m)&&c("b",{class:"count",children:d})]})}var ur=e=>e.kind===wn.PIECE&&e.count!==void 0;function pr({width:e,height:t},n){let o=Math.max(1,Math.min(n,Math.ceil(Math.sqrt(n*e/t))));return{"--wide":e/o,"--high":t/Math.max(1,Math.ceil(n/o))}}var De=["roomy","snug","tight","overgrown"];function En(e){ee(()=>Sn(e.current)),jt(()=>{let t=e.current?.clientWidth,n=new ResizeObserver(()=>{!e.current||e.current.clientWidth===t||(t=e.current.clientWidth,requestAnimationFrame(()=>Sn(e.current,De[0])))});return e.current&&n.observe(e.current),()=>n.disconnect()},[e])}function Sn(e,t=e?.dataset.fit??De[0]){if(e)for(let n of De.slice(De.indexOf(t))){e.dataset.fit=n;let o=[...e.children].filter(a=>a.matches(".band, .zone")).at(-1);if(!(o instanceof HTMLElement)||o.offsetTop+o.offsetHeight<=e.clientHeight-3)return}}var fr=8,Tn=400,hr=26;function Pn({onTouch:e,canDrag:t}){let n=D(void 0),o=D(!1),a=D(-1/0);function r(s,l){if(!l||l.matches(".shield"))return;let p=l.closest(".place")?.getBoundingClientRect(),u=o.current&&p&&Math.max(p.width,p.height)<hr;e(Fe(l),{unsure:u})&&mr(s.currentTarget,s)}function i(){n.current?.face.classList.remove("dragged"),n.current?.face.style.removeProperty("translate")}return{onClick(s){n.current?.begun||r(s,s.target),n.current=void 0},onPointerDown({target:s,clientX:l,clientY:p,button:u,pointerType:h}){o.current=h==="touch";let f=Fe(s),m=[...s.closest(".place, .group .item")?.querySelectorAll(".face")??[]].at(-1),_=m&&u===0&&t(f);n.current=_?{touch:f,face:m,x:l,y:p,begun:!1}:void 0},onPointerMove(s){let l=n.current;if(!l||s.buttons===0)return;let[p,u]=[s.clientX-l.x,s.clientY-l.y];!l.begun&&Math.hypot(p,u)<fr||(l.begun||(l.begun=!0,s.currentTarget.setPointerCapture(s.pointerId),l.face.classList.add("dragged"),e(l.touch,{lifts:!0})),l.face.style.translate=`${p}px ${u}px`)},onPointerUp(s){let l=n.current;if(!l?.begun)return;i();let u=s.currentTarget.getRootNode().elementFromPoint(s.clientX,s.clientY);u&&Fe(u)[0]!==l.touch[0]&&r(s,u),setTimeout(()=>{n.current===l&&(n.current=void 0)})},onPointerCancel(){i(),n.current=void 0},onKeyDown(s){if(s.key!=="Enter"&&s.key!==" ")return a.current=-1/0,cn(s);s.preventDefault(),!(s.repeat||s.timeStamp<a.current+Tn)&&e(Fe(s.target))&&(a.current=s.timeStamp)}}}function Fe(e){let t=e.closest(".place[data-stop]"),n=[...t?.querySelectorAll("[data-id]")??[]].reverse(),o=t??e.closest("[data-id]");for(;o;o=o.parentElement?.closest("[data-id]")??null)n.push(o);return n.map(a=>a.getAttribute("data-id")??"")}function mr(e,{clientX:t,clientY:n}){let{x:o,y:a}=e.getBoundingClientRect(),r=Object.assign(document.createElement("span"),{className:"shield"});Object.assign(r.style,{left:`${t-o}px`,top:`${n-a}px`}),e.append(r),setTimeout(()=>r.remove(),Tn)}var gr=9;function On({scene:e,seat:t,seats:n,server:o,marks:a,...r}){let i=D(null);En(i);let s=Pn(r);ee(()=>{i.current&&sn(i.current)});let l={scene:e,marks:a,server:o,paint:pn(e)},p=t??0,u=({owner:_=0})=>(_-p+(n||1e3))%(n||1e3),f={far:e.zones.filter(({owner:_})=>_!==void 0&&_!==p).sort((_,g)=>u(_)-u(g)),middle:e.zones.filter(({owner:_})=>_===void 0),near:e.zones.filter(({owner:_})=>_===p)},m=[e.zones.reduce((_,g)=>_+g.items.length,0)<=gr&&"sparse",e.zones.some(fe)&&"with-board",a.choosing&&"choosing"];return c("section",{class:`table ${m.filter(Boolean).join(" ")}`,style:{"--boards":e.zones.filter(fe).length,"--own":l.paint.colour(t)},part:"table","aria-label":"The table",ref:i,"data-guards-itself":!0,...s,children:Object.entries(f).map(([_,g])=>_r(_,g,l))})}var fe=e=>e.places.length>0;function _r(e,t,n){return Cn(t,(o,a)=>!fe(o)&&!fe(a)).map((o,a)=>{let[r]=o;return fe(r)?c(kn,{zone:r,drawing:n},r.id):c("div",{class:`band ${e}`,children:Cn(o,(i,s)=>i.owner===s.owner).map(i=>c("div",{class:"seat",children:i.map(s=>c(bn,{zone:s,drawing:n},s.id))},i[0].owner))},a)})}function Cn(e,t){let n=[];for(let o of e){let a=n.at(-1);a&&t(a[0],o)?a.push(o):n.push([o])}return n}function he(e,t){let[n,o,a]=[new Set,new Set,new Set],r=new Map;for(let s of e){let l=s.ids.length>0?$n(s,t):void 0;if(l){for(let p of s.ids)t.some(u=>u.includes(p))&&o.add(p);for(let p of s.anyOrder?l:l.slice(0,1))n.add(p);l.length>0?a.add(s.notation):r.has(s.notation)||r.set(s.notation,s)}}let i=[...a].some(s=>!r.has(s));return{next:n,chosen:o,complete:[...r.values()],goesOn:i}}function $n(e,t){let n=[...e.ids];for(let o of t){let a=e.anyOrder?n:n.slice(0,1),r=o.find(i=>a.includes(i));if(r===void 0)return;n.splice(n.indexOf(r),1)}return n}var st=(e,t)=>e.some(n=>n.ids.length>0&&$n(n,t));function ct(e,t,n){let o=t.filter(r=>r[0]!==n[0]);return[[...t,n],o.length<t.length?o:[n]].find(r=>st(e,r))??[]}function zn({text:e,palette:t}){let n=e.split(`
`),o={"--columns":Math.max(...n.map(a=>a.length)),"--rows":n.length};return c("section",{class:"text-board","aria-label":"The board",style:o,children:c("pre",{children:vr(e,t)})})}function vr(e,t){let n=Object.keys(t).filter(Boolean);return n.length===0?e:e.split(Gt(n)).map((o,a)=>a%2?c("b",{style:{"--shade":t[o]},children:o}):o)}function In({match:e,hint:t,palette:n,disabled:o,server:a,sending:r,play:i}){let{scene:s}=e,l=D(null),p=l.current?.getRootNode();ee(p instanceof ShadowRoot?Te(p):()=>{});let u=Xe(()=>dn(s),[s]),[h,f]=o?[[],[]]:[e.legalMoves,e.forms],d=o?[]:s?.taps??[],m=on(f,h.length>0,u,d),[_,g]=V([]),b=st(d,_)?_:[];b!==_&&_.length>0&&!o&&g([]);let x=he(d,b);function v(k){g([]);let C=h.find(O=>O.notation===k);return i(C??{$typeName:"turnhall.v1.Move",notation:k})}let w=k=>b.at(-1)?.[0]===k[0];function E(k){if(k.some(O=>m.pickable.includes(O)))return!1;if(w(k))return x.goesOn;let C=ct(d,b,k);return C.at(-1)===k&&he(d,C).goesOn}function z(k,{lifts:C=!1,unsure:O=!1}={}){if(r||C&&w(k)||m.pick(k))return!1;let $=O&&w(k)&&x.complete.length===1,J=$?[...b.slice(0,-1),k]:ct(d,b,k),{complete:Xn,goesOn:Vn}=he(d,J),[bt,Yn]=Xn,yt=bt&&!Yn&&!Vn&&J.at(-1)===k&&($||!O);return yt?v(bt.notation):g(J),!!yt}let y=b.length>0?he(d,[]).next:x.next,M={targets:new Set([...x.next,...m.pickable]),starts:y,chosen:new Set([...x.chosen,...m.picked]),hinted:d.find(k=>k.notation===t&&k.ids.length>0)?.ids??[],choosing:b.length>0},F=e.seat!==void 0&&!e.outcome;return c("div",{class:"frame",ref:l,tabIndex:-1,"aria-busy":r,onKeyDown:k=>k.key==="Escape"&&g([]),children:[s?c(On,{scene:s,seat:e.seat,seats:e.players.length,server:a,marks:M,onTouch:z,canDrag:E}):c(zn,{text:e.board,palette:n}),c("slot",{}),F&&c(Vt,{match:e,moves:h,taps:d,hint:t,disabled:o,chosen:b.map(k=>u.get(k[0]??"")??""),narrowed:x,send:v,cancel:()=>g([]),children:c(rn,{forms:f,drafts:m,play:i})})]})}var ht="button, a[href], summary, [role=button], label:has([type=radio],[type=checkbox])",Dn="[data-repeatable], [data-guards-itself]",lt="[data-guards-itself]",Fn="[aria-busy=true]",dt=new WeakMap,Re=new Set,Le={x:0,y:0,time:-1/0,region:null},ut=-1/0,Rn=-1/0,me,pt=!1;function Ln(e){let t=new MutationObserver(()=>He(!pt));t.observe(e,{subtree:!0,childList:!0,characterData:!0,attributeFilter:["aria-label","aria-disabled","href","class","open"]}),Re.add(e);for(let[n,o]of br)addEventListener(n,o,!0);return()=>{t.disconnect(),Re.delete(e)}}var br=Object.entries({scroll:()=>He(!1),resize:()=>He(!1),pointerdown:e=>me=e.timeStamp,pointercancel:()=>me=void 0,click:yr,keydown:xr,input:An});function Hn(e){let t=e.composedPath();return[...Re].some(n=>t.includes(n))?t[0]:void 0}function yr(e){let[t,n]=[me,Hn(e)?.closest(ht)];if(me=void 0,!(t===void 0||!n)){if(t<ft(n)||n.closest(Fn)){Nn(e);return}Le={x:e.clientX,y:e.clientY,time:performance.now(),region:n.closest(lt)},mt(),He(!1)}}function xr(e){me=void 0;let{key:t,timeStamp:n}=e,o=Hn(e);if(!o)return;if(!(t==="Enter"||t===" "&&o.closest(ht))||o.closest(Dn)){An(e);return}let r=e.repeat||n<ut+400,i=n<ft(o)&&Rn<ft(o)-400;if(r||i||o.closest(Fn)){Nn(e);return}ut=n,mt()}function An(e){Rn=e.timeStamp,ut=-1/0,mt()}var ft=e=>dt.get(e)?.liveFrom??-1/0;function Nn(e){e.preventDefault(),e.stopImmediatePropagation()}function mt(){pt=!0,setTimeout(()=>pt=!1)}function He(e){let t=performance.now(),n=[],o=[...Re].flatMap(a=>[...a.querySelectorAll(`${ht}, ${lt}`)]);for(let a of o){let r=a.matches(lt);if(r?a===Le.region:a.closest(Dn))continue;let i=a.getBoundingClientRect(),s={meaning:r?"":wr(a),x:i.x+scrollX,y:i.y+scrollY},l=dt.get(a),p=l?.meaning!==s.meaning||Math.hypot(l.x-s.x,l.y-s.y)>10,u=Object.assign(l??{liveFrom:-1/0},s);dt.set(a,u);let h=p&&e&&!r?t:kr(i)?Le.time:-1/0;h+400>Math.max(t,u.liveFrom)&&n.push([a,u,h+400])}for(let[a,r,i]of n)clearTimeout(r.timer),r.liveFrom=i,r.timer=setTimeout(()=>a.removeAttribute("data-resting"),i-t),a.setAttribute("data-resting","")}function wr(e){let t=["aria-label","aria-disabled","href"];return[e.textContent,...t.map(n=>e.getAttribute(n))].join(`
`)}function kr({left:e,right:t,top:n,bottom:o}){let{x:a,y:r}=Le;return Math.max(e-a,a-t,n-r,r-o)<20}var Bn=`
.board {
  --line: color-mix(in oklab, var(--surface), #1a0f00 68%);
  --mark: #17324d;
  flex: 0 1 auto;
  /* A board gives way to what lies round it, but only so far. */
  min-height: min(var(--height) * 0.6 / var(--boards), 85cqi * var(--down) / var(--across));
  &.dark,
  &.holes {
    --line: color-mix(in oklab, var(--surface), #f2d38c 70%);
    --mark: #fff6e4;
  }
}
.room {
  container-type: size;
  display: grid;
  flex: 0 1 auto;
  place-content: center;
  width: 100%;
  min-height: 0;
  max-height: min(var(--down) * 8.5rem, var(--height));
  aspect-ratio: var(--across) / var(--down);
}
[data-fit="overgrown"] .room {
  max-height: calc(var(--height) * 0.7);
}
.field-of-play {
  --cell: min(100cqw / var(--across), 100cqh / var(--down));
  position: relative;
  width: calc(var(--cell) * var(--across));
  height: calc(var(--cell) * var(--down));
  > * {
    position: absolute;
  }
  > svg {
    inset: 0;
    overflow: visible;
    pointer-events: none;
  }
}

.slab {
  fill: var(--surface);
  stroke: color-mix(in oklab, var(--surface), black 30%);
  stroke-width: 1.5px;
  vector-effect: non-scaling-stroke;
}
.cell {
  --plain: var(--surface);
  fill: var(--plain);
  .owned > & {
    fill: color-mix(in oklab, var(--plain), var(--owner) 55%);
  }
}
:is(.squares, .chequers) .slab {
  fill: color-mix(in oklab, var(--surface), #2a1600 36%);
}
.chequers .cell {
  shape-rendering: crispEdges;
  &.light {
    --plain: color-mix(in oklab, var(--surface), #fff6dc 76%);
  }
}
.holes .cell {
  --plain: color-mix(in oklab, var(--surface), #090b1c 68%);
  stroke: color-mix(in oklab, var(--surface), white 18%);
  stroke-width: 0.03;
}
.holes .owned > .cell {
  fill: var(--plain);
  stroke: var(--owner);
}
.hexes .cell {
  stroke: color-mix(in oklab, var(--surface), #2a1600 45%);
  stroke-width: 0.05;
}
.hexes .owned > .cell {
  fill: color-mix(in oklab, var(--plain), var(--owner) 75%);
}
.spikes .cell {
  &.light {
    --plain: #e9d6ab;
  }
  &.dark {
    --plain: #b4532f;
  }
  &.tray {
    fill: color-mix(in oklab, var(--surface), black 30%);
  }
}
.grid {
  stroke: var(--line);
  stroke-width: 0.035;
  stroke-linecap: square;
}
.dot {
  --plain: var(--line);
  fill: var(--line);
}
.spot {
  --plain: color-mix(in oklab, var(--surface), var(--line) 12%);
}
.place-name {
  --letters: var(--line);
}
.edge-names,
.place-name {
  fill: var(--letters, var(--brass));
  font-size: 16px;
  font-weight: 600;
  text-anchor: middle;
  dominant-baseline: central;
}
.overlay {
  z-index: 4;
  fill: none;
  stroke-linecap: round;
  stroke-linejoin: round;
}
.winning-line {
  stroke: var(--cream);
  stroke-width: min(0.09px, var(--across) * 0.016px);
  filter: drop-shadow(0 0 0.02px #000);
}
.arrow {
  stroke: #12a06c;
  stroke-width: 0.16;
  opacity: 0.85;
}

.link {
  display: grid;
  place-items: center;
  pointer-events: none;
  &::before {
    content: "";
    position: absolute;
    width: 100%;
    height: clamp(1.5px, var(--cell) * 0.04, 4px);
    border-radius: 1rem;
    background: var(--line);
  }
  &[data-target] {
    z-index: 3;
    pointer-events: auto;
    /* Pointed ends, so that the links at one point share the room round it. */
    clip-path: polygon(0 50%, 25% 0, 75% 0, 100% 50%, 75% 100%, 25% 100%);
    &::before {
      opacity: 0.25;
    }
    &:is(:hover, :focus-visible, [data-chosen], [data-hint])::before {
      height: min(30%, 9px);
      opacity: 0.9;
    }
    &[data-hint]::before {
      background: #12a06c;
    }
  }
  &.owned {
    z-index: 1;
    &::before {
      height: clamp(4px, 30%, 9px);
      background: var(--colour);
      box-shadow: 0 0 0 1px color-mix(in srgb, var(--on-colour), transparent 40%);
    }
  }
  &:is([data-last], [data-winning])::before {
    box-shadow: 0 0 0 2px var(--cream), 0 0 0 3.5px #0009;
  }
  .seat-mark {
    position: relative;
    font-size: min(var(--cell) * 0.3, 1rem);
    stroke: #0009;
    stroke-width: 12;
  }
}

.place {
  --size: calc(var(--cell) * min(var(--wide), var(--high)) * var(--fill, 0.94));
  --round: 50%;
  display: flex;
  flex-wrap: wrap;
  place-content: center;
  align-items: center;
  border-radius: var(--round);
  :is(.squares, .chequers) & {
    --round: 0;
  }
  .spikes & {
    --round: calc(var(--cell) / 2);
  }
  .crossings & {
    --fill: 1.1;
  }
  .holes & {
    --round: calc(var(--cell) / 2);
    --fill: 0.98;
  }
  > .item {
    display: grid;
    place-content: center;
    width: calc(var(--cell) * var(--wide) - 0.1px);
    height: calc(var(--cell) * var(--high));
  }
  > .seat-mark {
    font-size: calc(var(--cell) * 0.3);
    opacity: 0.8;
  }
  .face {
    z-index: 2;
  }
  .face.dragged {
    z-index: 8;
  }
  .card .print:not(:has(img, .index)) {
    border-radius: inherit;
    background: color-mix(in oklab, currentColor 20%, transparent);
  }
  .card {
    --size: calc(var(--cell) * min(var(--wide) * 0.88, var(--high) * 0.88));
    width: calc(var(--cell) * (var(--wide) - 0.12));
    height: calc(var(--cell) * (var(--high) - 0.12));
  }
  .caption {
    top: auto;
    bottom: -4%;
    padding: 0 0.3em;
    border-radius: 0.5em;
    background: #14151dcc;
    font-size: clamp(0.5rem, var(--size) * 0.22, 0.8rem);
  }
  :is(.text, .counter) {
    flex-direction: column;
    gap: 0;
    padding: 0;
    background: none;
    box-shadow: none;
    color: var(--mark);
    font-size: clamp(0.55rem, var(--size) * 0.3, 1.1rem);
    font-weight: 600;
    b {
      color: inherit;
      font-size: calc(var(--size) * 0.45);
    }
  }
  &.filled[data-start] {
    touch-action: none;
  }
}
.stack {
  --fill: 1.08;
  flex-flow: column-reverse nowrap;
  justify-content: flex-start;
  &.hangs {
    flex-direction: column;
  }
  > .item {
    display: flex;
    flex-direction: inherit;
    align-items: center;
    height: auto;
    min-height: 0;
  }
  .copy {
    display: grid;
    place-content: center;
    height: calc(var(--size) * 0.9);
  }
  > .count {
    inset: auto auto calc(var(--cell) * 0.2);
  }
  &.hangs > .count {
    inset: calc(var(--cell) * 0.2) auto auto;
  }
}
/* Seeds lie as in a sunflower, so that none moves when another is added. */
.pit {
  .copy {
    --size: calc(var(--cell) * 0.3);
    --turn: calc(var(--copy) * 137.5deg);
    --reach: calc(sqrt(var(--copy) + 0.4) * var(--cell) * 0.074);
    position: absolute;
    top: calc(50% - var(--size) / 2 + sin(var(--turn)) * var(--reach) * var(--high));
    left: calc(50% - var(--size) / 2 + cos(var(--turn)) * var(--reach) * var(--wide));
  }
  > .count {
    right: auto;
    bottom: calc(var(--cell) * 0.14 * var(--high) - 0.4em);
    background: #14151db0;
    box-shadow: none;
  }
}

/* ::before lies under what stands on a place, and ::after over it. */
.place::before,
.place::after {
  position: absolute;
  inset: 0;
  border-radius: var(--round);
  pointer-events: none;
}
.place::after {
  z-index: 3;
}
.place[data-last] {
  &::before {
    content: "";
    background: #f5cf3f70;
  }
  :is(.holes, .points) &::before {
    inset: calc(var(--cell) * 0.08);
    border: 2px dotted #fff3b8;
    background: #f5cf3f30;
  }
  .points &::before {
    border-color: var(--line);
  }
  .spikes &::before {
    border-radius: calc(var(--cell) / 2);
    background: #fff3b838;
  }
  /* Small stones are marked as in a Go book, with a ring in the middle. */
  :is(.crossings, .hexes) &.filled::before {
    content: none;
  }
  :is(.crossings, .hexes) & .piece::after {
    content: "";
    position: absolute;
    inset: 26% 28% 30%;
    border: max(1.5px, var(--size) * 0.07) solid var(--on-colour);
    border-radius: 50%;
  }
  :not(.squares, .chequers, .spikes).board &.filled:not(.pit)::before {
    z-index: 3;
    inset: calc(50% - var(--size) * 0.47);
    border: max(2px, var(--size) * 0.07) solid #fff3b8;
    border-radius: 50%;
    background: none;
    box-shadow: 0 0 0 1px #7a3b00, inset 0 0 0 1px #7a3b00;
  }
}
.place[data-target]:not(.filled)::after {
  content: "";
  inset: calc(50% - var(--cell) * 0.14);
  border-radius: 50%;
  background: var(--mark);
  opacity: 0.55;
}
.points .place[data-target]:not(.filled)::after {
  inset: calc(50% - var(--cell) * 0.3);
  border: max(2px, var(--cell) * 0.06) solid var(--mark);
  background: #fff6e466;
  opacity: 0.7;
}
.board.quiet .place[data-target]:not(.filled, :hover)::after {
  opacity: 0;
}
.place.filled[data-target]::after {
  content: "";
  inset: 3%;
  border: 2px solid var(--mark);
  border-radius: max(var(--round), var(--cell) * 0.14);
  opacity: 0.42;
}
.crowded .place.filled[data-target]:not(:hover)::after {
  opacity: 0;
}
.spikes .place.filled[data-target]::after {
  border-color: #ffe27a;
  opacity: 0.8;
}
.points .place.filled[data-target]::after {
  inset: -6%;
  opacity: 0.6;
}
.choosing .place.filled[data-target]::after {
  border-width: max(3px, var(--cell) * 0.08);
  opacity: 0.75;
}
.choosing .spikes .place[data-target]::after {
  content: "";
  inset: 0;
  border: 2px solid #ffe27a;
  border-radius: calc(var(--cell) / 2);
  background: #ffe27a55;
  opacity: 1;
}
@media (hover: hover) {
  .board .place[data-target]:hover::after {
    opacity: 0.8;
  }
}
.table .board .place[data-chosen]::after {
  content: "";
  inset: 0;
  border: max(3px, var(--cell) * 0.07) solid var(--cream);
  border-radius: var(--round);
  background: none;
  box-shadow: 0 0 0 1.5px #14151d, inset 0 0 0 1.5px #14151d;
  opacity: 1;
}
/* A ghost of the player's own piece, where the move would put one. */
.place[data-chosen]:not(.filled)::before {
  content: "";
  inset: calc(50% - var(--size) * 0.38);
  border: 0;
  border-radius: 50%;
  background: var(--own);
  opacity: 0.7;
}
.table .board .place[data-hint]:not([data-chosen])::after {
  content: "";
  inset: 2%;
  border: max(3px, var(--cell) * 0.08) dashed #12a06c;
  border-radius: var(--round);
  background: #6fe3b433;
  opacity: 1;
}
.place[data-winning]::after {
  content: "";
  inset: calc(50% - var(--size) * 0.48);
  border: clamp(2px, var(--cell) * 0.07, 4px) solid #ffb300;
  border-radius: max(var(--round), var(--cell) * 0.08);
  box-shadow: 0 0 0 1px #7a3b00;
}
.place > .item:is([data-chosen], [data-hint]) > .face {
  box-shadow: 0 0 0 3px var(--brass);
}
`;var qn=`
:host {
  display: block;
  min-width: 0;
}
:host([hidden]) {
  display: none;
}
* {
  box-sizing: border-box;
  margin: 0;
}
.frame {
  --paper: light-dark(#f6efe2, #14151d);
  --panel: light-dark(#fffbf3, #1e202b);
  --sunk: light-dark(#eee5d3, #292c3a);
  --rule: light-dark(#e0d4bd, #333748);
  --edge: light-dark(#94866d, #6d7289);
  --ink: light-dark(#231f2e, #f1ebdf);
  --soft: light-dark(#655d66, #aaa8b4);
  --accent: var(--turnhall-accent, light-dark(#b03a1e, #f0906e));
  --on-accent: light-dark(#fff8ec, #24120b);
  --focus: light-dark(#1d4fd1, #9cc0ff);
  --brass: #e9c374;
  --cream: #fff6e4;
  --felt: var(--turnhall-table, radial-gradient(circle at 50% 35%, #2b3468, #171c38 85%));
  container: frame / inline-size;
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 0.6rem;
  outline: none;
  color: var(--ink);
  accent-color: var(--accent);
}
:is(button, input, select, summary):focus-visible {
  outline: 3px solid var(--focus);
  outline-offset: 2px;
}

.text-board {
  container-type: inline-size;
  display: grid;
  grid-template-columns: minmax(0, auto);
  place-content: center;
  min-height: 9rem;
  padding: clamp(0.8rem, 3vw, 2rem);
  border-radius: 1.2rem;
  background: var(--felt);
  color: var(--cream);
  pre {
    overflow-x: auto;
    /* As large as fits: a fixed-width letter is about 0.6 em wide. */
    font: clamp(0.62rem, min(160cqi / var(--columns), 36vh / var(--rows)), 2.2rem) / 1.25
      ui-monospace, "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
    font-variant-ligatures: none;
  }
  b {
    color: color-mix(in oklab, var(--shade), white 30%);
  }
}

.move-form {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 0.5rem;
  align-content: start;
}
.controls {
  display: flex;
  flex-wrap: wrap;
  gap: 0.5rem 0.35rem;
  min-height: 2.75rem;
  > :not(.moves) {
    flex: 1 1 100%;
    min-width: 0;
  }
  &:not(.panel) {
    justify-content: center;
  }
  &:empty {
    display: none;
  }
}
.panel,
.controls:not(.panel) .move-form {
  padding: 0.7rem 0.8rem;
  border: 1px solid var(--rule);
  border-radius: 1rem;
  background: var(--panel);
}
.controls:not(.panel) .move-form:has(> .row:only-child) {
  padding: 0;
  border: 0;
  background: none;
}
.move-form > .row {
  > .field {
    flex: 3;
    gap: 0;
    line-height: 1.2;
  }
  > .primary {
    flex: 1;
  }
}
.prompt {
  display: flex;
  flex-wrap: wrap;
  gap: 0.3rem 0.5rem;
  align-items: center;
  justify-content: center;
  min-height: 2.75rem;
  font-weight: 600;
  line-height: 1.2;
  p {
    flex: 1 1 0;
    max-height: 2.5em;
    overflow: hidden;
    text-align: center;
  }
  &:has(.asked li + li) p {
    flex-basis: 100%;
  }
  /* It stays in the page while empty, so that a screen reader hears it fill. */
  &:has(p:empty) {
    position: absolute;
  }
}
summary {
  width: fit-content;
  margin: auto;
  padding: 0.3rem;
  color: var(--soft);
  font-size: 0.85rem;
  cursor: pointer;
}
.row {
  display: flex;
  flex-wrap: wrap;
  gap: 0.5rem;
  align-items: center;
}
.moves {
  gap: 0.35rem;
  padding: 0;
  list-style: none;
  :not(.panel) > & {
    justify-content: center;
  }
  button {
    min-width: 2.75rem;
    padding: 0.2rem 0.75rem;
    overflow-wrap: anywhere;
  }
}
.joined {
  display: grid;
  grid-template-columns: 1fr auto;
  gap: 0.5rem;
  align-items: end;
}

button,
input,
select {
  min-height: 2.75rem;
  padding: 0.35rem 1rem;
  border: 1px solid var(--edge);
  border-radius: 0.6rem;
  background: var(--panel);
  color: var(--ink);
  font: inherit;
}
button {
  font-weight: 600;
  cursor: pointer;
  touch-action: manipulation;
  &:hover {
    background: var(--sunk);
  }
  &[aria-disabled="true"] {
    opacity: 0.45;
    cursor: default;
  }
  &.primary {
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
  }
  &.quiet {
    padding-inline: 0.65rem;
    border-color: transparent;
    background: none;
  }
  &.hinted {
    box-shadow: 0 0 0 2px var(--panel), 0 0 0 6px var(--brass);
  }
}
input,
select {
  width: 100%;
  min-width: 0;
  padding-inline: 0.7rem;
  font-size: 1rem;
  font-weight: 400;
  text-overflow: ellipsis;
}
fieldset {
  padding: 0;
  border: 0;
}
small,
::placeholder {
  color: var(--soft);
  font-weight: 400;
}
small {
  font-size: 0.85rem;
}
.field {
  display: grid;
  gap: 0.25rem;
  align-content: start;
  min-width: 0;
  font-size: 0.9rem;
  font-weight: 600;
}
.check {
  display: grid;
  grid-template-columns: auto 1fr;
  gap: 0.1rem 0.6rem;
  font-weight: 600;
  input {
    width: 1.25rem;
    min-height: 1.25rem;
  }
  small {
    grid-column: 2;
  }
}
[data-resting],
[aria-busy="true"] :is(.table, button) {
  pointer-events: none;
}
`;var jn=`
.option-fields {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(9rem, 100%), 1fr));
  gap: 0.7rem;
  .wide {
    grid-column: 1 / -1;
  }
  small:empty {
    display: none;
  }
}
.stepper {
  display: grid;
  grid-template-columns: 2.75rem minmax(0, 1fr) 2.75rem;
  gap: 0.2rem;
  max-width: 13rem;
  button {
    padding: 0;
    font-size: 1.2rem;
  }
  input[type="number"] {
    padding-inline: 0;
    text-align: center;
    appearance: textfield;
  }
  ::-webkit-inner-spin-button {
    display: none;
  }
}
.pick {
  .row {
    gap: 0.35rem;
  }
  button {
    min-width: 2.75rem;
    padding: 0.2rem 0.5rem;
    font-size: 0.95rem;
    overflow-wrap: anywhere;
  }
  [aria-pressed="true"] {
    border-color: var(--ink);
    background: var(--ink);
    color: var(--paper);
  }
}
`;var Un=`
.face {
  position: relative;
  display: grid;
  flex: none;
  place-items: center;
  &.none {
    opacity: 0.45;
  }
  &.dragged {
    z-index: 8;
    scale: 1.15;
    pointer-events: none;
  }
  img {
    width: 100%;
    height: 100%;
    min-height: 0;
    object-fit: contain;
  }
}
.glyph {
  font-size: calc(var(--size) * min(0.5, 1.15 / var(--letters)));
  font-weight: 700;
  line-height: 1;
  white-space: nowrap;
}
.sign {
  width: calc(var(--size) * 0.46);
  fill: currentColor;
}
.seat-mark {
  flex: none;
  width: 0.95em;
  height: 0.95em;
  stroke: #fff6e4b0;
  stroke-width: 7;
  overflow: visible;
}
.card > .caption {
  max-width: 105%;
}
.count {
  position: absolute;
  z-index: 2;
  right: -0.2em;
  bottom: -0.2em;
  min-width: 1.5em;
  padding: 0.1em 0.3em;
  border-radius: 1em;
  background: #14151d;
  box-shadow: 0 0 0 1px #fff6e480;
  color: var(--cream);
  font-size: clamp(0.62rem, var(--size) * 0.28, 0.9rem);
  text-align: center;
}
.caption {
  position: absolute;
  top: 100%;
  color: var(--cream);
  margin-top: 0.15em;
  max-width: 9em;
  overflow: hidden;
  text-overflow: ellipsis;
  font-size: 0.75em;
  white-space: nowrap;
}

.piece,
.die {
  grid-template: 100% / 100%;
  width: var(--size);
  height: var(--size);
  color: var(--on-colour);
  > :not(.count, .caption) {
    grid-area: 1 / 1;
  }
  > svg:not(.sign, .seat-mark) {
    width: 100%;
    height: 100%;
    overflow: visible;
  }
}
.piece {
  border-radius: 50%;
  > :is(.glyph, .sign) {
    margin-bottom: 4%;
  }
  > .seat-mark {
    place-self: end;
    font-size: calc(var(--size) * 0.32);
  }
}
.disc {
  .side {
    fill: color-mix(in oklab, var(--colour), black 35%);
    stroke: #0005;
    stroke-width: 3;
  }
  .top {
    fill: var(--colour);
    stroke: color-mix(in oklab, var(--colour), black 30%);
    stroke-width: 1.5;
  }
  &.dark .top {
    stroke: color-mix(in oklab, var(--colour), white 38%);
    :is(.holes, .group) & {
      stroke-width: 4;
    }
  }
  .groove {
    fill: #ffffff1f;
    stroke: color-mix(in oklab, var(--colour), var(--on-colour) 50%);
    stroke-width: 7;
  }
  .shine {
    fill: none;
    stroke: #fff;
    stroke-opacity: 0.3;
    stroke-width: 5;
    stroke-linecap: round;
  }
}
.figure {
  fill: var(--colour);
  stroke: #1c1720;
  stroke-width: 3.2;
  stroke-linecap: round;
  stroke-linejoin: round;
  filter: drop-shadow(0 1px 1px #0006);
  &.dark {
    fill: color-mix(in oklab, var(--colour), white 12%);
    stroke: #0c0a0e;
  }
  .group &.dark {
    stroke: #b9b3c6;
  }
  .lines {
    fill: none;
    stroke: var(--on-colour);
    stroke-width: 2.8;
    opacity: 0.85;
  }
  .emblem {
    stroke-width: 10;
  }
}
.stroke {
  fill: none;
  stroke: var(--colour);
  stroke-width: 12;
  stroke-linecap: round;
  .under {
    stroke: color-mix(in oklab, var(--colour), black 40%);
    stroke-width: 14;
    translate: 0 1.5px;
  }
}
.die {
  border-radius: 20%;
  background: linear-gradient(150deg, #fff4, #0000 60%), var(--colour);
  box-shadow: inset 0 -0.15em 0 #0003, 0 0 0 1px #fff3, 0 2px 4px #0007;
  fill: var(--on-colour);
}

.card {
  width: var(--size);
  height: calc(var(--size) * 1.4);
  border-radius: calc(var(--size) * 0.11);
  background: linear-gradient(160deg, #fffdf7, #f3ead6);
  box-shadow: 0 0 0 1px #3a2a1466, -1px 2px 4px #0006;
  &.down {
    border: calc(var(--size) * 0.06) solid #f3ead6;
    background:
      repeating-linear-gradient(45deg, #0000 0 5px, #ffd9a04d 5px 6px),
      repeating-linear-gradient(-45deg, #0000 0 5px, #ffd9a04d 5px 6px),
      #a5361f;
  }
}
.group .card:has(.words) {
  width: auto;
  min-width: var(--size);
  max-width: 7rem;
  height: auto;
  min-height: calc(var(--size) * 1.4);
  .print {
    position: static;
    padding: 0.25em 0.35em;
  }
  .words {
    font-size: max(0.68rem, var(--size) * 0.22);
  }
  img {
    width: calc(var(--size) * 0.75);
    height: calc(var(--size) * 0.75);
  }
}
.print {
  position: absolute;
  inset: 0;
  display: flex;
  flex-direction: column;
  gap: 4%;
  align-items: center;
  justify-content: center;
  padding: 5%;
  overflow: hidden;
  .words {
    font-size: clamp(0.5rem, var(--size) * 1.55 / var(--word), var(--size) * 0.24);
    font-weight: 700;
    line-height: 1.1;
    text-align: center;
  }
  > .seat-mark {
    position: absolute;
    top: 5%;
    right: 7%;
    font-size: calc(var(--size) * 0.22);
    stroke: #0008;
  }
  /* Only the left edge of a card in a fan shows. */
  .fan & > .glyph:not(:has(~ .words)) {
    position: absolute;
    top: 7%;
    left: 0;
    min-width: 56%;
    font-size: calc(var(--size) * min(0.42, 0.85 / var(--letters)));
    text-align: center;
  }
}
:is(.near, .far) .card .seat-mark {
  display: none;
}
.index {
  position: absolute;
  top: 4%;
  left: 3%;
  display: grid;
  justify-items: center;
  min-width: 38%;
  font-size: calc(var(--size) * 0.38);
  font-weight: 700;
  letter-spacing: -0.08em;
  line-height: 1.05;
  .sign {
    width: calc(var(--size) * 0.27);
  }
}
.suit {
  position: absolute;
  right: 9%;
  bottom: 8%;
  display: flex;
  .sign {
    width: calc(var(--size) * 0.5);
  }
}

.counter,
.text {
  display: flex;
  flex: 0 1 auto;
  gap: 0.35em;
  padding: 0.25em 0.65em;
  border-radius: 0.9em;
  font-size: 0.85em;
}
.counter {
  background: #0c0e1f73;
  box-shadow: inset 0 0 0 1px #fff6e421;
  b {
    color: var(--brass);
    font-size: 1.25em;
    font-variant-numeric: tabular-nums;
  }
  img {
    width: 1.4em;
    height: 1.4em;
  }
}
.text {
  padding-block: 0;
  font-size: 0.92em;
  text-align: center;
  white-space: pre-line;
  overflow-wrap: anywhere;
}
.worded:is([data-target], [data-start]) > .face {
  min-height: 2.5rem;
}
`;var Kn=`
.table {
  --height: var(--turnhall-height, max(22rem, 100svh - 10rem));
  --scale: 1;
  position: relative;
  isolation: isolate;
  display: flex;
  flex-direction: column;
  gap: calc(0.8rem * var(--scale) * var(--scale));
  justify-content: space-between;
  min-height: min(12rem, var(--height));
  max-height: var(--height);
  padding: clamp(0.6rem, 2.5cqi, 1.4rem);
  border-radius: 1.1rem;
  background: var(--felt);
  box-shadow: inset 0 0 0 1px #e9c37426, 0 14px 30px -18px #2b1a0580;
  color: var(--cream);
  line-height: 1.2;
  user-select: none;
  -webkit-user-select: none;
  -webkit-tap-highlight-color: transparent;
  touch-action: manipulation;
  &.with-board {
    gap: 0.45rem;
    min-height: 0;
    padding: clamp(0.4rem, 2cqi, 1.1rem);
  }
  &:has(> .band:only-child) {
    justify-content: center;
  }
  /* See fit.ts. */
  &.sparse[data-fit="roomy"]:not(.with-board) {
    --scale: 1.2;
  }
  &[data-fit="snug"] {
    --scale: 0.86;
  }
  &:is([data-fit="tight"], [data-fit="overgrown"]) {
    --scale: 0.74;
  }
  &[data-fit="overgrown"] {
    max-height: none;
  }
  font-size: calc(1rem * (0.5 + var(--scale) / 2));
}
.shield {
  position: absolute;
  z-index: 9;
  width: 40px;
  height: 40px;
  margin: -20px;
  border-radius: 50%;
}
[data-target],
[data-start] {
  cursor: pointer;
}
[data-stop] {
  outline: none;
}
[data-stop]:focus-visible:not(.group .item),
.group .item:focus-visible > .face {
  outline: 3px solid #9cc0ff;
  box-shadow: 0 0 0 5px #14151d;
}

.band,
.seat {
  display: flex;
  flex-wrap: wrap;
  gap: calc(0.4rem * var(--scale)) calc(0.9rem * var(--scale));
  justify-content: center;
  min-width: 0;
  max-width: 100%;
}
.band {
  --size: calc(clamp(3.3rem, 11cqi, 4.6rem) * var(--scale));
  flex: none;
  justify-content: space-evenly;
  gap: 0.5rem;
  &.far {
    --size: calc(clamp(2.2rem, 7cqi, 3.2rem) * var(--scale));
    align-items: start;
  }
  /* Three rivals share a line, and what each has wraps within its third. */
  &.far:has(.seat:nth-child(3)) .seat {
    flex: 0 1 calc(33.3% - 0.4rem);
    font-size: 0.88em;
  }
  &.near {
    --size: clamp(3.3rem * (0.4 + 0.6 * var(--scale)), 11cqi * var(--scale), 4.6rem);
  }
  .with-board & {
    --size: calc(clamp(2.3rem, 7cqi, 2.8rem) * var(--scale));
  }
}
.near > .seat {
  flex: 1;
}
.zone {
  position: relative;
  display: flex;
  flex-direction: column;
  gap: 0.3rem;
  align-items: center;
  max-width: 100%;
  border-radius: 0.6rem;
}
.group {
  justify-content: start;
  .with-board &,
  .near &:not(:has(.card, .vacant)) {
    flex-flow: row wrap;
    gap: 0.2rem 0.5rem;
    justify-content: center;
  }
  /* A sentence, or the player's hand, has a line to itself. */
  .middle &:has(.item:only-child > .text),
  .table:not(.with-board) .near &:has(.fan) {
    flex-basis: 100%;
  }
  &:is([data-last], [data-winning]) {
    background: #e9c37424;
    box-shadow: 0 0 0 0.25rem #e9c37424;
  }
}
.whole {
  position: absolute;
  inset: -0.25rem;
  border: 2px dashed var(--cream);
  border-radius: 0.7rem;
  pointer-events: none;
  &:is([data-chosen], [data-hint]) {
    border: 3px solid var(--brass);
  }
}
.heading {
  display: flex;
  gap: 0.35em;
  align-items: center;
  max-width: 100%;
  color: #d9d3e6;
  font-size: 0.82em;
  font-weight: 600;
  text-align: center;
  overflow-wrap: anywhere;
}
.items {
  position: relative;
  display: flex;
  flex-wrap: wrap;
  gap: 0.3rem;
  align-items: center;
  justify-content: center;
  max-width: 100%;
}
.vacant {
  width: var(--size);
  height: calc(var(--size) * 1.4);
  border: 1.5px dashed #fff6e440;
  border-radius: calc(var(--size) * 0.11);
  .with-board & {
    height: var(--size);
  }
}
.group .item {
  display: flex;
  min-width: 0;
  &:has(.piece, .die) {
    --size: calc(clamp(2.5rem, 7cqi, 3rem) * var(--scale));
  }
  &:has(.caption) {
    margin-bottom: 0.95em;
  }
  &:has(.caption):not(:has(.card)) {
    justify-content: center;
    min-width: min(var(--caption) * 0.42em, 6.8em);
  }
  &[data-start] {
    touch-action: pan-x;
  }
  > .face {
    transition: transform 0.12s;
  }
  &[data-target] > :not(.card) {
    box-shadow: 0 0 0 2px #fff6e4b0;
  }
  &[data-last] > .face {
    box-shadow: 0 0 0 2px #171c38, 0 0 0 4px #e9c374a0;
  }
  &[data-winning] > .face {
    box-shadow: 0 0 0 3px var(--brass), 0 0 1rem 3px var(--brass);
  }
  &[data-hint] > .face {
    outline: 3px dashed #6fe3b4;
    outline-offset: 1px;
    transform: translateY(-0.3rem);
  }
  &[data-chosen] > .face {
    box-shadow: 0 0 0 3px var(--brass), 0 0.3rem 0.6rem #0008;
    transform: translateY(-0.6rem);
  }
}
.offering .item:not([data-target], [data-chosen]) > .card {
  filter: brightness(0.62) saturate(0.7);
}
.fan:has(.card) {
  --step: calc(var(--size) * 0.64);
  display: grid;
  grid-template-columns: repeat(var(--count), minmax(0, var(--step)));
  gap: 0.4rem 0;
  /* The last card hangs over its column, and the more so in a crowded hand. */
  padding-right: max(var(--size) - var(--step), var(--size) * 0.52);
  .near &:not(.hidden) {
    margin-top: 0.4rem;
  }
  &:has(.words) {
    --step: calc(var(--size) * 1.06);
    padding: 0;
  }
  &.hidden:not(.offering) {
    --step: calc(var(--size) * min(0.4, 1.5 / var(--count)));
  }
  @container frame (width < 36rem) {
    :is([data-fit="roomy"], [data-fit="overgrown"]) &:is(.offering, :not(.hidden)) {
      grid-template-columns: repeat(var(--columns), minmax(0, var(--step)));
    }
    &:has(.words) {
      display: flex;
      gap: 0.3rem;
    }
  }
}
.pile.deep .card {
  box-shadow: 2px 2px 0 #cfc4ae, 4px 4px 0 #9d937f, 4px 5px 6px #0008;
}
@media (prefers-reduced-motion: reduce) {
  .group .item > .face {
    transition: none;
  }
}
`;function Mr(e){let t=new CSSStyleSheet;return t.replaceSync(e),t}var Zn=Mr([qn,jn,Kn,Un,Bn].join(""));var Ae={duration:260,easing:"cubic-bezier(.3, 0, .2, 1)"},gt=e=>/\/\d+$/.test(e),Sr=[(e,t)=>e.id===t.id&&!gt(e.id),(e,t)=>e.id===t.id&&e.look===t.look,(e,t)=>e.look===t.look&&gt(e.id)&&gt(t.id),(e,t)=>e.id===t.id,(e,t)=>e.faceDown&&t.face.matches(".card")];function Gn(e,t){let n=matchMedia("(prefers-reduced-motion: reduce)").matches,o=new Set(n?[]:Wn(e));if(t(),n)return;let a=new Set(Wn(e));for(let r of Sr)for(let i of a){let[s]=[...o].filter(l=>r(l,i)).sort((l,p)=>_t(l,i)-_t(p,i));s&&(o.delete(s),a.delete(i),Er(s,i))}for(let{face:r}of a)Tr(r)}function Wn(e){let t=e.host.getBoundingClientRect();return[...e.querySelectorAll(".piece, .card, .die")].map(n=>{let{x:o,y:a}=n.parentElement.getBoundingClientRect(),{item:r="",look:i=""}=n.dataset;return{face:n,id:r,look:i,faceDown:n.matches(".down"),x:o-t.x,y:a-t.y}})}var _t=(e,t)=>Math.hypot(e.x-t.x,e.y-t.y);function Er(e,t){if(_t(e,t)>2){let n=[`${e.x-t.x}px ${e.y-t.y}px`,"0 0"];t.face.animate({translate:n,zIndex:[5,5]},Ae)}e.look!==t.look&&t.face.animate({scale:["0 1","1 1"]},Ae)}function Tr(e){let t=e.closest(".holes .spread")?.parentElement;if(t){let n=e.getBoundingClientRect().y-t.getBoundingClientRect().y;e.animate({translate:[`0 ${-n}px`,"0 0"]},{...Ae,easing:"ease-in"})}else e.animate({opacity:[0,1],scale:[1.3,1]},{...Ae,duration:180})}var Pr=2e3,Cr=["match","hint","palette","disabled","server"],ge=class extends HTMLElement{static observedAttributes=["disabled","server"];#t=this.attachShadow({mode:"open"});#n;#r;#a="";#i={};#o=!1;#s;#c;constructor(){super(),this.#t.adoptedStyleSheets=[Zn]}get match(){return this.#n}set match(t){t?.revision!==this.#n?.revision&&this.#c?.(),this.#n=t??void 0,this.#e()}get hint(){return this.#a}set hint(t){this.#a=t??"",this.#e()}get palette(){return this.#i}set palette(t){this.#i=t??{},this.#e()}get disabled(){return this.hasAttribute("disabled")}set disabled(t){this.toggleAttribute("disabled",!!t)}get server(){return this.getAttribute("server")||new URL(import.meta.url).origin}set server(t){this.setAttribute("server",t??"")}connectedCallback(){for(let t of Cr.filter(n=>Object.hasOwn(this,n))){let n=this[t];Reflect.deleteProperty(this,t),Reflect.set(this,t,n)}this.inert||(this.#s=Ln(this.#t)),this.#e()}disconnectedCallback(){this.#s?.()}attributeChangedCallback(){this.#e()}#e(){if(!this.isConnected)return;let[t,n]=[this.#r,this.#n];this.#r=n;let{hint:o,palette:a,disabled:r,server:i}=this,s={hint:o,palette:a,disabled:r,server:i,sending:this.#o,play:this.#l},l=n&&Tt(In,{key:vt(n),match:n,...s}),p=()=>It(l,this.#t),u=Te(this.#t);t&&n&&vt(t)===vt(n)&&t.scene!==n.scene?Gn(this.#t,p):p(),u()}#l=async t=>{if(this.#o||this.disabled)return!1;this.#o=!0;let n=new Promise(i=>{this.#c=()=>i(!0),setTimeout(i,Pr,!1)}),o=new CustomEvent("move",{detail:t,bubbles:!0,composed:!0}),a=i=>{n=i};this.dispatchEvent(Object.assign(o,{waitUntil:a})),this.#e();let r=await Promise.resolve(n).catch(()=>!1)!==!1;return this.#o=!1,this.#e(),r}},vt=e=>`${e.id} ${e.seat}`;customElements.get("turnhall-board")||customElements.define("turnhall-board",ge);export{ge as TurnhallBoard};
